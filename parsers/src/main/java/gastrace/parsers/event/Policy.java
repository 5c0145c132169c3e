package gastrace.parsers.event;

/** How long an effect lasts. */
public enum Policy {
  INSTANT,
  DURATION,
  INFINITE,
  UNKNOWN
}
