package gastrace.rules.checks;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Mention;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.cue.CueDelivery;
import gastrace.parsers.model.cue.RepeatedCue;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import gastrace.rules.wording.KeyAdvice;
import java.util.Map;
import java.util.StringJoiner;

/** A cue that a client plays more often than the server triggered it. */
public final class DoublePlayedCue extends BuiltInRule {
  enum Why implements Cause {
    KEY_LOST(
        "a client skips the server's cue only if it carries the client's prediction key, and the server has that key only until the ability first waits."
            + " Look for a Wait Delay, timer or anim notify before the server applies the effect or executes the cue."
            + " Put Wait Net Sync (Only Server Wait) after it, and have both sides do that from On Sync."),
    KEY_NEVER_SENT(
        "the client played the cue with a prediction key that no RPC sent to the server. Search for FScopedPredictionWindow, and up to 5.4 for Send Gameplay Event."
            + " Put Wait Net Sync (Only Server Wait) there, and play the cue from On Sync."),
    LOCAL_AND_REPLICATED(
        "your code plays the cue locally, and the server sends it too. Search for HandleGameplayCue, InvokeGameplayCueEvent and ExecuteGameplayCue_NonReplicated."
            + " Keep one Execute GameplayCue On Owner (ExecuteGameplayCue) that both sides run in the ability."),
    EXPIRED_BEFORE_COPY(
        "the predicted effect ran out before the server's replicated."
            + " Make its Duration Magnitude longer than a round trip, or take the cue off the effect and use Execute GameplayCue On Owner."),
    ACK_BEFORE_EFFECT(
        "the client removed its predicted effect before the server's arrived. Apply it in ActivateAbility before any wait. If it is for another actor,"
            + KeyAdvice.SERVER_ONLY),
    PREDICTED_ON_TARGET(
        "the cue of a duration effect on another actor arrives without your prediction key, so"
            + KeyAdvice.SERVER_ONLY),
    SERVER_STACKED(
        "the server added a stack to an effect that the client did not have yet, and a stack's cue has no prediction key. Tick Suppress Stacking Cues on the effect."),
    OTHER_KEY_IN_CHAIN(
        "with FScopedServerAbilityRPCBatcher the server does everything with the activation's prediction key, and the client used the target data's."
            + " Apply this effect in ActivateAbility before Wait Target Data, or turn batching off for this ability."),
    REPLICATION_MODE(
        "the owning client also got the cue that is meant for other players."
            + " Call SetReplicationMode in the constructor, so that clients run it too, and call InitAbilityActorInfo or RefreshAbilityActorInfo on the client once the controller has replicated."),
    PARENT_REJECTED(KeyAdvice.CHILD_ACCEPTED),
    KEY_IGNORED(
        "the server's cue carried the client's prediction key and was played anyway."
            + " Search for overrides of NetMulticast_InvokeGameplayCue and for your own cue RPCs, and return early when PredictionKey.IsLocalClientKey()."),
    OLD_ENGINE_REPEAT(
        "up to Unreal 5.3 the engine itself can start a duration effect's cue twice. Untick Allow Multiple On Active Events on the GameplayCue Notify Actor."),
    SEVERAL_CUE_ENTRIES(
        "the engine plays every cue of a duration effect once for each entry in its Gameplay Cues array. Keep one entry, and put all the tags in its Gameplay Cue Tags."),
    UNKNOWN(
        "a client skips the server's cue only if it carries the client's prediction key."
            + " Search for this tag in effects and in ExecuteGameplayCue calls, and see that both sides play it at the same point of the ability. To list each play:"
            + " gastrace query INPUT -c cues");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  public DoublePlayedCue() {
    super(
        new RuleInfo(
            "double-played-cue",
            "A client plays a cue more often than the server triggered it",
            Severity.ERROR,
            RuleInfo.Rank.CUE,
            Mention.Kind.CUE,
            Why.values()),
        "%s played twice");
  }

  @Override
  public Coverage coverage(Sides sides) {
    boolean byTriggers = sides.bothShow(Capability.SENT_CUES).isFull();
    Coverage plays =
        byTriggers
            ? sides.clientRecords(EventCategory.CUES)
            : sides.clientRecords(EventCategory.KEYS, EventCategory.EFFECTS, EventCategory.CUES);
    Coverage triggers =
        byTriggers
            ? sides.serverRecords(EventCategory.CUES)
            : sides.serverRecords(EventCategory.KEYS, EventCategory.EFFECTS);
    return plays
        .and(sides.keysAreLogged())
        .and(sides.separateProcesses())
        .and(triggers.orPartial());
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(RepeatedCue.ALL, repeat -> report(repeat, out));
    model.on(RepeatedCue.ByEngine.ALL, repeat -> note(repeat, out));
  }

  private static void note(RepeatedCue.ByEngine repeat, Reporter out) {
    out.finding(
            repeat.oldEngine() ? Why.OLD_ENGINE_REPEAT : Why.SEVERAL_CUE_ENTRIES,
            repeat.cue(),
            repeat.step())
        .noteIf(true)
        .evidence(repeat.carrier(), "%s was applied once", repeat.effect())
        .evidence(repeat.step(), "its cue started a second time in the same frame")
        .submit("%s started twice in one frame on %s", repeat.cue(), repeat.step().stream().name());
  }

  private static void report(RepeatedCue repeat, Reporter out) {
    Fact.CuePlayed played = repeat.first().played();
    Step first = repeat.at();
    Step second = repeat.second().step();
    Step keyed = repeat.keyedTrigger();
    double gap = second.time() - first.time();
    Why why = diagnose(repeat);
    out.finding(why, played.cue(), repeat)
        .noteIf(why == Why.EXPIRED_BEFORE_COPY && repeat.expiredInStall())
        .evidence(
            first,
            "the client %s %s (%s)%s%s",
            repeat.first().own() ? "played" : "received",
            played.cue(),
            played.event().label(),
            Words.after(" for ", played.effect()),
            Words.under(repeat.key()))
        .evidence(
            repeat.trigger(),
            "the server triggered it once,%s",
            keyed != null ? Words.under(keyed.key()) : " without the client's prediction key")
        .evidence(
            second,
            "the client played it a second time%s",
            differences(played.params(), repeat.second().played().params()))
        .submit(
            "%s played twice on %s%s%s",
            played.cue(),
            first.stream().name(),
            gap > 0 && first.stream().isTimed() ? ", " + Words.duration(gap) + " apart" : "",
            repeat.trigger() == null
                ? "; the input does not show how often the server triggered it"
                : "");
  }

  private static Why diagnose(RepeatedCue repeat) {
    CueDelivery first = repeat.first();
    CueDelivery second = repeat.second();
    KeyLedger key = first.step().key();
    Step keyed = repeat.keyedTrigger();
    boolean starts = first.played().event().starts();
    if (!first.own()) {
      boolean twoRoutes = starts && (first.carrier() == null) != (second.carrier() == null);
      return twoRoutes ? Why.REPLICATION_MODE : Why.UNKNOWN;
    } else if (key == null || second.own() || first.played().origin() == Origin.LOCAL) {
      return Why.LOCAL_AND_REPLICATED;
    } else if (key.rejectedAncestor() != null) {
      return Why.PARENT_REJECTED;
    } else if (repeat.lostKeyToStack()) {
      return Why.SERVER_STACKED;
    } else if (starts && (keyed != null || first.step().sharesKeyTreeWith(second.step()))) {
      return diagnoseKeyedStart(repeat, key, keyed != null ? keyed : second.step());
    } else if (keyed != null) {
      return repeat.sent() != null && repeat.sent().event().key() == 0
          ? Why.KEY_LOST
          : Why.KEY_IGNORED;
    } else if (key.keyTree().stream().noneMatch(KeyLedger::reachedTheWire)) {
      return Why.KEY_NEVER_SENT;
    }
    return repeat.trigger() == null || repeat.mayBeLocalPlayInWindow() ? Why.UNKNOWN : Why.KEY_LOST;
  }

  private static Why diagnoseKeyedStart(RepeatedCue repeat, KeyLedger key, Step keyed) {
    CueDelivery second = repeat.second();
    ActiveEffect prediction = repeat.prediction();
    if (second.carrier() == null && second.played().effect() == null) {
      if (prediction == null) {
        return Why.UNKNOWN;
      }
      boolean ownActor = repeat.at().stream().owns(repeat.at().event().actor());
      return ownActor ? Why.REPLICATION_MODE : Why.PREDICTED_ON_TARGET;
    } else if (keyed.key() != key) {
      return Why.OTHER_KEY_IN_CHAIN;
    }
    double arrived = second.step().time();
    double resolved = key.resolvedBy() == null ? Double.POSITIVE_INFINITY : key.resolvedBy().time();
    if (prediction != null
        && prediction.removedAt() <= arrived
        && prediction.removedAt() < resolved) {
      return Why.EXPIRED_BEFORE_COPY;
    }
    return resolved <= arrived ? Why.ACK_BEFORE_EFFECT : Why.KEY_IGNORED;
  }

  private static String differences(Map<String, String> first, Map<String, String> second) {
    StringJoiner changed = new StringJoiner(", ", ", with ", "").setEmptyValue("");
    second.forEach(
        (name, value) -> {
          if (first.containsKey(name) && !value.equals(first.get(name))) {
            changed.add(name + " " + value + " instead of " + first.get(name));
          }
        });
    return changed.toString();
  }
}
