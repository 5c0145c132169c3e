package gastrace.parsers.model.ability;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import org.jspecify.annotations.Nullable;

/**
 * One activation in which each side played a montage of its own.
 *
 * @param at the client's start of {@code predicted}
 * @param mayBeMeant whether both sides have never played either. A first-person game may always
 *     give its owner one montage and the server another, so that is published once
 */
public record SwappedMontage(
    AbilityRun run,
    Step at,
    String predicted,
    Step onServer,
    String actual,
    boolean mayBeMeant,
    Completeness basis)
    implements Observation {
  public static final Topic<SwappedMontage> ALL =
      Topic.from(FiringTracker.class, FiringTracker::new);

  @Override
  public @Nullable KeyLedger key() {
    return run.start.key();
  }
}
