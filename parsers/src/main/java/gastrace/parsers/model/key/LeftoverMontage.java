package gastrace.parsers.model.key;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import gastrace.parsers.model.WrongFor;

/**
 * A montage that was still playing so many seconds after its key was rolled back.
 *
 * @param at its start
 */
public record LeftoverMontage(
    KeyLedger key, Step at, String montage, double seconds, Completeness basis)
    implements Observation {
  public static final Topic<LeftoverMontage> ALL =
      Topic.from(MontageTracker.class, MontageTracker::new);

  @Override
  public WrongFor wrongFor() {
    return WrongFor.atLeast(seconds);
  }
}
