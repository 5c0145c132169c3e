package gastrace.parsers.model.effect;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Topic;
import java.util.List;

/**
 * The instances of one lasting effect on one target under one key: the prediction, the server's and
 * the replicated copy. Each step's active effect tells when it ended.
 *
 * @param applications in match order, and never empty
 */
public record EffectLifetime(
    KeyLedger key, String effect, List<Step> applications, boolean isCooldown) {
  public static final Topic<EffectLifetime> ALL =
      Topic.from(LifetimeTracker.class, LifetimeTracker::new);
}
