package gastrace.parsers.model.effect;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import gastrace.parsers.model.WrongFor;
import org.jspecify.annotations.Nullable;

/**
 * A predictable effect that a client tried with no key, and that the server then applied.
 *
 * @param activation the start of the ability that tried it, if only one can have
 * @param arrived the server's copy on the client
 */
public record KeylessAttempt(
    String effect,
    Step at,
    Place place,
    @Nullable Step activation,
    @Nullable Step applied,
    @Nullable Step arrived,
    Completeness basis)
    implements Observation {
  public static final Topic<KeylessAttempt> ALL =
      Topic.from(KeylessTracker.class, KeylessTracker::new);

  /** Where in the client's code it was tried. */
  public enum Place {
    IN_WINDOW,
    AFTER_WINDOW,
    OUTSIDE_ABILITIES,
    UNCLEAR
  }

  @Override
  public @Nullable KeyLedger key() {
    return activation == null ? null : activation.key();
  }

  @Override
  public @Nullable WrongFor wrongFor() {
    return arrived == null ? null : WrongFor.exactly(arrived.time() - at.time());
  }
}
