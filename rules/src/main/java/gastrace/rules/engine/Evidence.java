package gastrace.rules.engine;

/**
 * One line of a finding's proof.
 *
 * @param time on the match's timeline, or NaN
 * @param clock as stamped on that line, in seconds since 1970, or NaN
 */
public record Evidence(
    String stream, String path, long line, double time, double clock, String note) {
  /** As {@code FILE:LINE}. */
  public String place() {
    return path + ":" + line;
  }
}
