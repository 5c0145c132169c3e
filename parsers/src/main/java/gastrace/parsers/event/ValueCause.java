package gastrace.parsers.event;

/** Why an attribute's value was observed. */
public enum ValueCause {
  INITIAL,
  LOCAL,
  REPLICATED,
  UNKNOWN
}
