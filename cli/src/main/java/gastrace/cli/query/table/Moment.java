package gastrace.cli.query.table;

import gastrace.cli.history.Events;
import gastrace.cli.history.Session;
import gastrace.parsers.event.WallClock;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A time as a user gives it: seconds on the match's timeline, or a time of day.
 *
 * @param length from its first millisecond to its last; 0 unless it is a whole minute
 */
public record Moment(double seconds, boolean onWallClock, double length) {
  /** After every event. */
  public static final Moment END = new Moment(Double.POSITIVE_INFINITY, false, 0);

  /** A time of day this close to a match still means that match. */
  static final double NEAR = 60;

  private static final double MINUTE = 59.999;
  private static final Pattern SECONDS = Pattern.compile("(-?(?:\\d+\\.?\\d*|\\.\\d+))(ms|s)?");
  private static final Pattern CLOCK =
      Pattern.compile("([01]?\\d|2[0-3])[:.]([0-5]\\d)(?:[:.]([0-5]\\d)(?:[:.](\\d{1,9}))?)?");

  public static Moment parse(String text) {
    Matcher seconds = SECONDS.matcher(text);
    Matcher clock = CLOCK.matcher(text);
    if (seconds.matches()) {
      return new Moment(
          Double.parseDouble(seconds.group(1)) / ("ms".equals(seconds.group(2)) ? 1000 : 1),
          false,
          0);
    } else if (clock.matches()) {
      return new Moment(
          Integer.parseInt(clock.group(1)) * 3600
              + Integer.parseInt(clock.group(2)) * 60
              + Double.parseDouble(
                  Objects.requireNonNullElse(clock.group(3), "0")
                      + "."
                      + Objects.requireNonNullElse(clock.group(4), "0")),
          true,
          clock.group(3) == null ? MINUTE : 0);
    }
    throw new QueryException(
        "\""
            + text
            + "\" is not a time. Give seconds, such as 4.5, or a 24-hour time, such as 14:32 or 14:32:05");
  }

  /**
   * Its start on a session's timeline; NaN for a time of day if the session has no wall clock. A
   * time of day is taken on the day that puts it nearest to the session.
   */
  public double from(Session session) {
    if (!onWallClock) {
      return Events.rounded(seconds);
    }
    double time = seconds - session.wallClockAtZero();
    double days = Math.rint((session.lastTime() / 2 - time) / WallClock.DAY);
    return Double.isNaN(time) ? time : Events.rounded(time + WallClock.DAY * days);
  }

  /** The same for its end. */
  public double to(Session session) {
    double from = from(session);
    return Double.isFinite(from) ? Events.rounded(from + length) : from;
  }

  /**
   * When to read a session's state: at its end, or before everything if it was not in play then.
   */
  public double in(Session session) {
    return !onWallClock || isWithin(session, NEAR) ? to(session) : Double.NEGATIVE_INFINITY;
  }

  boolean isWithin(Session session, double slack) {
    return from(session) <= session.lastTime() + slack
        && to(session) >= session.firstTime() - slack;
  }

  /** The same time of day as logs stamp it, had it been meant in a zone this far ahead. */
  Moment asStamped(int zone) {
    return onWallClock ? new Moment(seconds - zone, true, length) : this;
  }
}
