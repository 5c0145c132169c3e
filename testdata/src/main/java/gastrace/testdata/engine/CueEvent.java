package gastrace.testdata.engine;

/** The four things that can happen to a cue. */
public enum CueEvent {
  EXECUTED("Executed"),
  ON_ACTIVE("OnActive"),
  WHILE_ACTIVE("WhileActive"),
  REMOVED("Removed");

  private final String label;

  CueEvent(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
