package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.ModOp;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A predicted ability that relies on something which the engine does not predict. */
public final class UnpredictableEffect implements Rule {
  static final Cause EXECUTION =
      new Cause.Named(
          "execution",
          "executions run on the server alone. If the result must show at once, use a modifier with a magnitude calculation.");
  static final Cause PERIODIC =
      new Cause.Named(
          "periodic",
          "a client never applies a periodic effect. Put its tags and cues in a separate effect that has no period.");
  static final Cause META_ATTRIBUTE =
      new Cause.Named(
          "meta-attribute",
          "PostGameplayEffectExecute runs on the server alone. Modify the real attribute, or show the hit with a predicted cue.");
  static final Cause REMOVAL =
      new Cause.Named(
          "removal",
          "removal is not predicted. Predict an effect that counters this one, or a tag that inhibits it.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "the client skipped this effect although it had a key. Apply it with authority only if it may be late.");
  static final RuleInfo INFO =
      new RuleInfo(
          "unpredictable-effect",
          "A predicted ability relies on something that the engine does not predict",
          Severity.NOTE,
          RuleInfo.Rank.FURTHER,
          false,
          List.of(EXECUTION, PERIODIC, META_ATTRIBUTE, REMOVAL, UNKNOWN));

  /** A log cannot tell an expiry from a removal, so there an ability must do it this often. */
  private static final int LEAST_LOGGED_REMOVALS = 3;

  private static final class Uses {
    long keys;
    @Nullable KeyLedger last;
  }

  private final Digest digest = new Digest();
  private final Map<String, Uses> uses = new TreeMap<>();

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    Coverage client = sides.clientRecords(EventCategory.KEYS, EventCategory.EFFECTS);
    StreamState server = sides.server();
    if (server != null && server.fromLog()) {
      return sides
          .serverRecords(EventCategory.KEYS, EventCategory.EFFECTS)
          .and(Coverage.partial("engine logs show removals, but no periods or executions"));
    } else if (sides.client() != null && sides.client().fromLog() && server == null) {
      return Coverage.none("a client's log shows no periods or executions");
    }
    Coverage theirs =
        sides.serverRecords(EventCategory.KEYS, EventCategory.EFFECTS, EventCategory.ATTRIBUTES);
    Coverage both = client.and(theirs);
    return both.isFull() ? both : Coverage.partial(both.reason());
  }

  @Override
  public Map<String, String> remarks() {
    Map<String, String> remarks = new TreeMap<>();
    uses.forEach(
        (effect, use) ->
            remarks.put(
                effect, Words.count(use.keys, "key") + " relied on the server for " + effect));
    return remarks;
  }

  @Override
  public Interest interest() {
    return Interest.of(
        Fact.AbilityActivated.class,
        Fact.AbilityRejected.class,
        Fact.TargetData.class,
        Fact.KeyAcked.class,
        Fact.EffectApplied.class,
        Fact.EffectRemoved.class,
        Fact.EffectBlocked.class);
  }

  @Override
  public MatchListener watch(RuleContext context) {
    return new Watch(context);
  }

  private final class Watch implements MatchListener {
    private final RuleContext context;

    /** For logs: activations by ability, and removals by ability and effect. */
    private final Map<String, long[]> counts = new HashMap<>();

    Watch(RuleContext context) {
      this.context = context;
    }

    @Override
    public void onStep(Step step) {
      Fact fact = step.fact();
      if (step.onClient()) {
        onClient(step, fact);
      } else if (fact instanceof Fact.AbilityActivated || fact instanceof Fact.TargetData) {
        if (step.key() != null && !step.ambiguous() && step.stream().fromLog()) {
          count(abilityOf(step))[0]++;
        }

      } else if (fact instanceof Fact.EffectApplied applied && !applied.hasHandle()) {
        onExecuted(step, applied);
      } else if (step.window() != null
          && step.window().key() != null
          && !step.window().ambiguous()
          && step.effect() != null) {
        inWindow(step.window(), step, step.effect());
      }
    }

    private void onClient(Step step, Fact fact) {
      KeyLedger key = step.key();
      if (key == null) {
        return;
      } else if (fact instanceof Fact.EffectApplied applied
          && applied.origin() == Origin.PREDICTED
          && !applied.executions().isEmpty()) {
        String what = "runs " + String.join(", ", applied.executions()) + " on the server alone";
        note(EXECUTION, applied.effect(), key, step, what, false);
      } else if (fact instanceof Fact.EffectBlocked blocked && Attempts.isSkip(blocked.reason())) {
        String reason = requireNonNull(blocked.reason()).toLowerCase(Locale.ROOT);
        if (reason.contains("periodic")) {
          note(
              PERIODIC, blocked.effect(), key, step, "is periodic, so no client applies it", false);
        } else if (reason.contains("predict") && !reason.contains(".")) {
          note(
              UNKNOWN,
              blocked.effect(),
              key,
              step,
              "was not predicted: " + blocked.reason(),
              false);
        }
      }
    }

    /** The server's periodic effects and removals have no key, so only their place tells. */
    private void inWindow(Step opened, Step step, ActiveEffect effect) {
      KeyLedger key = requireNonNull(opened.key());
      boolean fromLog = step.stream().fromLog();
      if (!fromLog && !Objects.equals(effect.actor().id(), opened.event().actor())) {
        return;
      } else if (step.fact() instanceof Fact.EffectApplied applied && applied.period() > 0) {
        note(PERIODIC, effect.name(), key, step, "is periodic, so no client applies it", true);
      } else if (step.fact() instanceof Fact.EffectRemoved
          && effect.applied().frame() != step.event().frame()
          && !(step.time() >= effect.appliedAt() + effect.fact().duration() - Timing.FRAME)
          && (!fromLog || isHabit(abilityOf(opened), effect))) {
        String what = "was removed by the server, which the client learns a round trip later";
        note(REMOVAL, effect.name(), key, step, what, fromLog);
      }
    }

    /** Whether at least every second activation of the ability has removed this effect. */
    private boolean isHabit(String ability, ActiveEffect effect) {
      long removals = ++count(ability + "\n" + effect.name())[0];
      return removals >= LEAST_LOGGED_REMOVALS && 2 * removals >= count(ability)[0];
    }

    private long[] count(String name) {
      return Digest.figures(counts, name, () -> new long[1]);
    }

    private static String abilityOf(Step opened) {
      return String.valueOf(((Fact.OfAbility) opened.fact()).ability());
    }

    /** A meta attribute is back at zero by the end of the frame in which an effect raised it. */
    private void onExecuted(Step step, Fact.EffectApplied applied) {
      KeyLedger key = step.key();
      if (key == null || step.ambiguous() || applied.mods() == null || step.stream().fromLog()) {
        return;
      }
      for (Modifier mod : applied.mods()) {
        if (mod.op() == ModOp.ADD_BASE && mod.qualifies() && mod.magnitude() > 0) {
          context.match().schedule(step.time(), () -> afterFrame(step, key, applied, mod));
        }
      }
    }

    private void afterFrame(Step step, KeyLedger key, Fact.EffectApplied applied, Modifier mod) {
      ActorState target = step.stream().world().actor(step.event().actor());
      AttributeState state = target == null ? null : target.attribute(mod.attribute());
      Float value = state == null ? null : state.observed();
      double now = context.match().now();
      if (value != null
          && value == 0
          && step.stream().completeness(EventCategory.ATTRIBUTES, now, Math.nextUp(now))
              == Completeness.COMPLETE
          && wasPredicted(key, applied.effect())) {
        String what = "raises " + mod.attribute() + ", which only the server turns into its result";
        note(META_ATTRIBUTE, applied.effect(), key, step, what, false);
      }
    }

    private boolean wasPredicted(KeyLedger key, String effect) {
      return key.keyTree().stream()
          .flatMap(relative -> relative.steps().stream())
          .map(Step::effect)
          .anyMatch(
              active -> active != null && active.isPredicted() && active.name().equals(effect));
    }

    private void note(
        Cause cause, String effect, KeyLedger key, Step step, String what, boolean unsure) {
      Digest.unlessExplained(
          context,
          key,
          () -> {
            Uses use = Digest.figures(uses, effect, Uses::new);
            use.keys += use.last == key ? 0 : 1;
            use.last = key;
            if (digest.isFirst(effect, cause)) {
              Draft draft =
                  context
                      .report(cause, effect, step)
                      .on(key)
                      .suspectedIf(unsure)
                      .evidence(key.opened(), "the client opened key " + key.number())
                      .evidence(step, effect + " " + what);
              Verdicts.prove(draft, key).submit(effect + " " + what);
            }
          });
    }
  }
}
