package gastrace.parsers.event;

/**
 * A stretch of match time in which one stream could not have shown the other side's news.
 *
 * @param end the event that ends it, on the stream that stalled
 */
public record Stall(Kind kind, double from, double to, Event end) {
  /** What kept the news away. */
  public enum Kind {
    /** The process ran no frame. */
    HITCH,
    /** A client heard from the server much later than usual. */
    LAG_SPIKE,
    /** A client never heard from the server again. */
    DISCONNECT
  }

  public double seconds() {
    return to - from;
  }
}
