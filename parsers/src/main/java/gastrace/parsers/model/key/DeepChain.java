package gastrace.parsers.model.key;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Topic;

/** The first key of a window to be so far from its root that the engine raises an ensure. */
public record DeepChain(KeyLedger key, Step at, int distance) {
  public static final Topic<DeepChain> ALL =
      Topic.from(KeyMisuseTracker.class, KeyMisuseTracker::new);
}
