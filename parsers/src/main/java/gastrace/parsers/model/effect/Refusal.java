package gastrace.parsers.model.effect;

import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;

/**
 * An effect that one side applied and the other refused, under a key that was not rejected.
 *
 * @param key the activation, where one is known
 */
public record Refusal(
    Step applied, Step blocked, KeyLedger key, Blocker blocker, Completeness basis)
    implements Observation {
  public static final Topic<Refusal> ALL = Topic.from(RefusalTracker.class, RefusalTracker::new);

  /** An effect's name, each time that both sides have tried it on one target. */
  public static final Topic<String> TRIED_ON_BOTH_SIDES =
      Topic.from(RefusalTracker.class, RefusalTracker::new);

  /** How the target's state differed between the sides. */
  public enum Difference {
    NOT_SEEN,
    /** A tag requirement failed on the server, although both sides had the same tags. */
    SAME_TAGS,
    LASTING_TAG,
    TAG_IN_FLIGHT,
    /** Effects hardly ever test a cooldown's tag, so it explains nothing. */
    ONLY_COOLDOWN_TAG,
    /** Where tags are not shown: an effect whose arrival or removal the client had yet to see. */
    EFFECT_IN_FLIGHT
  }

  /** {@code name} is that of the tag or effect that differed, or empty. */
  public record Blocker(Difference difference, String name, Completeness basis) {
    static final Blocker NOT_SEEN = new Blocker(Difference.NOT_SEEN, "", Completeness.COMPLETE);
  }

  /** The client's attempt. */
  @Override
  public Step at() {
    return blocked.onClient() ? blocked : applied;
  }

  public Fact.EffectBlocked block() {
    return (Fact.EffectBlocked) blocked.fact();
  }
}
