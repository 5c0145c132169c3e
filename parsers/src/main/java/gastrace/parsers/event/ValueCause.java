package gastrace.parsers.event;

/** Why an attribute's value was observed. */
public enum ValueCause implements Labelled {
  INITIAL,
  LOCAL,
  REPLICATED,
  UNKNOWN
}
