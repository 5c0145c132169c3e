package gastrace.parsers.event;

import java.util.Locale;

/** A group of events that a stream either records completely or does not. */
public enum EventCategory {
  KEYS,
  EFFECTS,
  ATTRIBUTES,
  CUES,
  TAGS,
  EVENTS,
  MONTAGES,
  WARNINGS;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
