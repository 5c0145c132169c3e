package gastrace.testdata.engine;

/** Why an activation was refused, with the failure tag that goes with it, if any. */
public record Refusal(Check check, String tag) {
  /** The check that failed. */
  public enum Check {
    COOLDOWN,
    COST,
    TAGS,
    ALREADY_ACTIVE,
    DENIED
  }
}
