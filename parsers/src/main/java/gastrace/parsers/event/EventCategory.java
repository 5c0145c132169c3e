package gastrace.parsers.event;

/** A group of events that a stream either records completely or does not. */
public enum EventCategory implements Labelled {
  KEYS,
  EFFECTS,
  ATTRIBUTES,
  CUES,
  TAGS,
  EVENTS,
  MONTAGES,
  WARNINGS
}
