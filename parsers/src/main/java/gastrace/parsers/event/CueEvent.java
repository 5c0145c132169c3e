package gastrace.parsers.event;

import org.jspecify.annotations.Nullable;

/** The four moments of a gameplay cue. */
public enum CueEvent {
  EXECUTED("Executed"),
  ON_ACTIVE("OnActive"),
  WHILE_ACTIVE("WhileActive"),
  REMOVED("Removed");

  private final String label;

  CueEvent(String label) {
    this.label = label;
  }

  public static @Nullable CueEvent named(String name) {
    return switch (name) {
      case "Executed" -> EXECUTED;
      case "OnActive", "OnBurst" -> ON_ACTIVE;
      case "WhileActive", "OnBecomeRelevant" -> WHILE_ACTIVE;
      case "Removed", "OnCeaseRelevant" -> REMOVED;
      default -> null;
    };
  }

  public String label() {
    return label;
  }

  /** Whether this starts a lasting cue. */
  public boolean starts() {
    return this == ON_ACTIVE || this == WHILE_ACTIVE;
  }
}
