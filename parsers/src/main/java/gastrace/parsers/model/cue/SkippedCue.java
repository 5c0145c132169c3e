package gastrace.parsers.model.cue;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;

/**
 * A cue that came with a client's key, and that this client never played.
 *
 * @param at the server's trigger, or the arrival of a replicated effect on the client
 */
public record SkippedCue(Step at, String cue, KeyLedger key, StreamState client, Completeness basis)
    implements Observation {
  public static final Topic<SkippedCue> ALL = Topic.from(SkipTracker.class, SkipTracker::new);
}
