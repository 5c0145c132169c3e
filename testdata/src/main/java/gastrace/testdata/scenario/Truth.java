package gastrace.testdata.scenario;

import org.jspecify.annotations.Nullable;

/**
 * A symptom that really occurred.
 *
 * @param fault the planted mistake, or null where the engine's mechanics alone caused it
 * @param client the stream that shows it, or empty for any
 * @param key the key that the rule should name, or 0 for none in particular
 * @param laterKey the same, or the sync point's key under which it happened. That will do too,
 *     since no trace ties it to its activation
 * @param time about when it began, in seconds since the server's first event
 * @param mapTime the same since the server loaded its present map
 * @param subject the cue, attribute, ability, effect or tag, or empty for any
 * @param optional borderline: to report it is no false finding, and to pass over it is no miss
 */
public record Truth(
    Symptom symptom,
    @Nullable Fault fault,
    String client,
    int key,
    int laterKey,
    double time,
    double mapTime,
    String subject,
    boolean optional,
    boolean visibleInLogs,
    boolean visibleToRecorder) {

  public String rule() {
    return symptom.rule();
  }

  /** Whether an analyzer that reads this form and does not report it has missed it. */
  public boolean requiredIn(Form form) {
    return !optional
        && switch (form) {
          case CAPTURE, CAPTURE_WITH_CUE_KEYS -> true;
          case RECORDER -> visibleToRecorder;
          case LOGS -> visibleInLogs;
          // A mixed log does not say which world played a cue, refused an effect or set a value.
          case EDITOR_LOG ->
              visibleInLogs
                  && (symptom == Symptom.ORPHANED_KEY
                      || symptom == Symptom.ACTIVATION_REJECTED
                      || fault == Fault.STALE_KEY_REUSED);
        };
  }
}
