package gastrace.parsers.model;

/**
 * How long something was wrong.
 *
 * @param ended whether it was seen to come right; if not, the time is a lower bound
 */
public record WrongFor(double seconds, boolean ended) {
  public static WrongFor exactly(double seconds) {
    return new WrongFor(seconds, true);
  }

  public static WrongFor atLeast(double seconds) {
    return new WrongFor(seconds, false);
  }
}
