package gastrace.parsers.model.ability;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.model.Topic;

/** The server's answer to a predicted activation, where the input would show either answer. */
public record AnsweredActivation(KeyLedger key, String ability, boolean rejected) {
  public static final Topic<AnsweredActivation> ALL =
      Topic.from(VerdictTracker.class, VerdictTracker::new);
}
