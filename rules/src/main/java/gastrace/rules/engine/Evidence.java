package gastrace.rules.engine;

import gastrace.parsers.event.Event;
import gastrace.parsers.ledger.Match;

/**
 * One line of a finding's proof.
 *
 * @param time on the match's timeline, or NaN
 * @param clock as stamped on that line, in seconds since 1970, or NaN
 */
public record Evidence(
    String stream, String path, long line, double time, double clock, String note) {
  static Evidence of(Event event, Match match, double time, String note) {
    return new Evidence(
        event.stream().name(),
        event.stream().path(),
        event.line(),
        time,
        match.stampOf(event),
        note);
  }

  /** As {@code FILE:LINE}. */
  public String place() {
    return path + ":" + line;
  }
}
