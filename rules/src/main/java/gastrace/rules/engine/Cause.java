package gastrace.rules.engine;

/** A mechanism behind a rule's symptom. Baselines hold its name, so that never changes. */
public record Cause(String name, String fix) {
  public static final String UNKNOWN = "unknown";
}
