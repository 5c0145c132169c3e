package gastrace.parsers.model.cue;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Capability;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Player;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import org.jspecify.annotations.Nullable;

/**
 * Two plays of a cue on one client, for one trigger on the server.
 *
 * @param trigger the server's step, where the input has it
 * @param sent the server's multicast, where the input has it
 */
public record RepeatedCue(
    CueDelivery first,
    CueDelivery second,
    @Nullable Step trigger,
    @Nullable Step sent,
    Completeness basis)
    implements Observation {
  public static final Topic<RepeatedCue> ALL =
      Topic.from(DeliveryTracker.class, DeliveryTracker::new);

  /**
   * A second start that the engine itself makes, in the frame of one application of an effect.
   *
   * @param oldEngine whether its version does so for any effect, and not for several cue entries
   */
  public record ByEngine(Step step, String cue, Step carrier, String effect, boolean oldEngine) {
    public static final Topic<ByEngine> ALL =
        Topic.from(DeliveryTracker.class, DeliveryTracker::new);
  }

  @Override
  public Step at() {
    return first.step();
  }

  @Override
  public @Nullable KeyLedger key() {
    return (first.own() ? first : second).step().key();
  }

  /** The trigger, if it was sent with the first play's key or a relative's. */
  public @Nullable Step keyedTrigger() {
    // A log does not print an execution's key, and the second play shows that it had none.
    boolean keptKey =
        trigger != null
            && !trigger.losesKey()
            && !trigger.underStoredKey()
            && (trigger.stream().shows(Capability.SENT_CUES) || first.played().event().starts());
    return trigger != null && keptKey && at().sharesKeyTreeWith(trigger) ? trigger : null;
  }

  /** Whether the server added a stack, and the engine cleared the key for that. */
  public boolean lostKeyToStack() {
    return trigger != null
        && trigger.losesKey()
        && (trigger.key() != null || !trigger.stream().profile().predictsStacks());
  }

  /** Without an effect, a local play in a window looks the same as a predicted one. */
  public boolean mayBeLocalPlayInWindow() {
    KeyLedger key = at().key();
    Step cause = trigger;
    return key != null
        && cause != null
        && first.played().effect() == null
        && !at().event().inferred().isEmpty()
        && key.keyTree().stream()
            .anyMatch(kin -> kin.acked() != null && kin.acked().inFrameOf(cause));
  }

  /** Whether the predicted effect ran out first only because a stall held up the server's copy. */
  public boolean expiredInStall() {
    ActiveEffect effect = prediction();
    Player player = at().stream().player();
    return effect != null
        && player != null
        && effect.removedAt() - effect.appliedAt() > player.roundTrip() + Timing.NET_UPDATE
        && player.clock().stallIn(at().time(), second.step().time()) != null;
  }

  /** The effect that the first play came with, if it lasts. */
  public @Nullable ActiveEffect prediction() {
    return first.carrier() == null ? null : first.carrier().effect();
  }
}
