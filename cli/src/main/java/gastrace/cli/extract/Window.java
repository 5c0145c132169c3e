package gastrace.cli.extract;

import gastrace.cli.history.Session;

/** A stretch of one match's timeline. Either end may be infinite. */
public record Window(Session session, double from, double to) {

  public static Window whole(Session session) {
    return new Window(session, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  /** An end that passes the match's own becomes infinite. */
  Window widened(double margin) {
    return new Window(
        session,
        from - margin > session.firstTime() ? from - margin : Double.NEGATIVE_INFINITY,
        to + margin < session.lastTime() ? to + margin : Double.POSITIVE_INFINITY);
  }

  boolean isWhole() {
    return Double.isInfinite(from) && Double.isInfinite(to);
  }
}
