package gastrace.parsers.model.key;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;

/** A lasting cue that a client added by itself, under a key that was never resolved. */
public record LeftoverCue(
    KeyLedger key, Step at, String cue, Leftover.Kind kind, Completeness basis)
    implements Observation {
  public static final Topic<LeftoverCue> ALL =
      Topic.from(LeftoverTracker.class, LeftoverTracker::new);
}
