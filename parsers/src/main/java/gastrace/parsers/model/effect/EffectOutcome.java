package gastrace.parsers.model.effect;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Topic;
import org.jspecify.annotations.Nullable;

/**
 * One predicted effect, and what the server did about it.
 *
 * @param onServer the server's application or refusal, where the input has it
 */
public record EffectOutcome(
    KeyLedger key, Step prediction, Answer answer, @Nullable Step onServer) {
  public static final Topic<EffectOutcome> ALL =
      Topic.from(OutcomeTracker.class, OutcomeTracker::new);

  /** What the server did. */
  public enum Answer {
    APPLIED,
    APPLIED_WITHOUT_KEY,
    BLOCKED,
    REJECTED,
    NOTHING,
    /** The input has no server, or its silence proves nothing. */
    UNKNOWN
  }
}
