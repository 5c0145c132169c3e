package gastrace.parsers.model.key;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;

/**
 * A montage that played on because its key's ack came before the rejection, and deleted the reject
 * handlers.
 *
 * @param at the montage's start
 */
public record OvertakenRejection(KeyLedger key, Step at, String montage, Completeness basis)
    implements Observation {
  public static final Topic<OvertakenRejection> ALL =
      Topic.from(MontageTracker.class, MontageTracker::new);
}
