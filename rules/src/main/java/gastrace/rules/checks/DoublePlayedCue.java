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
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import gastrace.rules.wording.KeyAdvice;
import java.util.Map;
import java.util.StringJoiner;

/** A cue that a client plays more often than the server caused it. */
public final class DoublePlayedCue implements Rule {
  enum Why implements Cause {
    KEY_LOST(
        "the server's cue had no key to be skipped by. Pass the window's key to the effect or the cue, and put a WaitNetSync before it if the server acts after the window has closed."),
    KEY_NEVER_SENT("the server never learned this key. Send it, or do not predict the cue."),
    LOCAL_AND_REPLICATED(
        "play the cue either locally or through the ability system, on one component, and not both."),
    EXPIRED_BEFORE_COPY(
        "the predicted effect ended before the server's copy came. Give it a longer duration, or use a burst cue."),
    ACK_BEFORE_EFFECT(
        "the ack removed the predicted effect before the server's copy came. Apply it in the window that is acknowledged, and on your own actor."),
    PREDICTED_ON_TARGET(
        "another actor's lasting cues arrive without your key. Do not predict this effect on targets."),
    SERVER_STACKED(
        "the server added a stack, which clears the key. Set bSuppressStackingCues on the effect."),
    OTHER_KEY_IN_CHAIN(
        "a batch runs under the activation's key on the server. Apply the effect under that key on the client too."),
    REPLICATION_MODE(
        "the owner got the cue from the effect and from the multicast. Set the replication mode in the constructor, and refresh the actor info once possessed."),
    PARENT_REJECTED(KeyAdvice.CHILD_ACCEPTED),
    KEY_IGNORED(
        "the server's cue had the client's key and was played anyway. Skip a replicated cue by its key alone, whatever its parameters."),
    OLD_ENGINE_REPEAT(
        "up to 5.3 the engine itself can start a lasting cue twice. Turn off bAllowMultipleOnActiveEvents on the notify."),
    SEVERAL_CUE_ENTRIES(
        "the engine plays every cue of a lasting effect once for each entry. Put the tags in one entry."),
    UNKNOWN(
        "see which route each play took with: gastrace query INPUT -c cues. The engine skips a replicated cue only if it has the client's key.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  static final RuleInfo INFO =
      new RuleInfo(
          "double-played-cue",
          "A client plays a cue more often than the server caused it",
          Severity.ERROR,
          RuleInfo.Rank.CUE,
          Mention.Kind.CUE,
          Why.values());

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public String headline(String subject) {
    return subject + " played twice";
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
        .evidence(repeat.step(), "its cue started again in the same frame")
        .submit("%s started twice in one frame on %s", repeat.cue(), repeat.step().stream().name());
  }

  private static void report(RepeatedCue repeat, Reporter out) {
    Fact.CuePlayed played = repeat.first().played();
    Step first = repeat.at();
    Step second = repeat.second().step();
    Step keyed = repeat.keyedTrigger();
    double gap = second.time() - first.time();
    out.finding(diagnose(repeat), played.cue(), repeat)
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
            "the server caused it once,%s",
            keyed != null ? Words.under(keyed.key()) : " without the client's key")
        .evidence(
            second,
            "the client played it again%s",
            differences(played.params(), repeat.second().played().params()))
        .submit(
            "%s played twice on %s%s%s",
            played.cue(),
            first.stream().name(),
            gap > 0 && first.stream().isTimed() ? ", " + Words.duration(gap) + " apart" : "",
            repeat.trigger() == null ? ", and the input does not show the server's cause" : "");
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
            changed.add(name + " " + value + " for " + first.get(name));
          }
        });
    return changed.toString();
  }
}
