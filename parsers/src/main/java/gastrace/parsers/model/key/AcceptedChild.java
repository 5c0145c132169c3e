package gastrace.parsers.model.key;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Topic;

/**
 * The first activation that the server accepted below one that it rejected.
 *
 * @param at the client's first step under the child's key
 */
public record AcceptedChild(KeyLedger key, KeyLedger rejected, Step at) {
  public static final Topic<AcceptedChild> ALL =
      Topic.from(LeftoverTracker.class, LeftoverTracker::new);
}
