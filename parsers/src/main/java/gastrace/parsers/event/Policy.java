package gastrace.parsers.event;

/** How long an effect lasts. */
public enum Policy implements Labelled {
  INSTANT,
  DURATION,
  INFINITE,
  UNKNOWN
}
