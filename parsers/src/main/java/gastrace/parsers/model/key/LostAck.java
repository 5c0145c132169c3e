package gastrace.parsers.model.key;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import org.jspecify.annotations.Nullable;

/**
 * A key whose slot in the ack ring was taken before its ack had been sent.
 *
 * @param at the server's ack or, where the ring is not shown, the client's send
 * @param rival the same step of the key that took the slot
 * @param arrived the arrival of the rival's ack
 */
public record LostAck(
    KeyLedger key, Step at, Step rival, @Nullable Step arrived, Completeness basis)
    implements Observation {
  public static final Topic<LostAck> ALL = Topic.from(AckRingTracker.class, AckRingTracker::new);
}
