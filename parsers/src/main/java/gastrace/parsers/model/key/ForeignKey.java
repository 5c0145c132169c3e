package gastrace.parsers.model.key;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;

/**
 * An effect that reached a client with another client's key still on it.
 *
 * @param opened the owner's first step under the key
 * @param original the server's application
 * @param at the arrival of the copy
 */
public record ForeignKey(
    KeyLedger key, String effect, Step opened, Step original, Step at, Completeness basis)
    implements Observation {
  public static final Topic<ForeignKey> ALL =
      Topic.from(KeyMisuseTracker.class, KeyMisuseTracker::new);
}
