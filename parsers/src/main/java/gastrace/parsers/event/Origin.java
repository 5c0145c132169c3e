package gastrace.parsers.event;

/** Where an effect or a cue came from, as seen by the stream that reports it. */
public enum Origin implements Labelled {
  PREDICTED,
  REPLICATED,
  AUTHORITY,
  /** A cue that game code played on this machine alone. */
  LOCAL,
  UNKNOWN
}
