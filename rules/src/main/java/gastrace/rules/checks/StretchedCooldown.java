package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Policy;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cooldown that holds a client for much longer than its duration. */
public final class StretchedCooldown implements Rule {
  static final Cause ROUND_TRIP =
      new Cause.Named(
          "removal-not-predicted",
          "the client waits for the server's copy to end, a round trip after its own. For a rate of fire, keep one ability running and time the shots in it.");
  static final Cause LATE_UPDATE =
      new Cause.Named(
          "late-update",
          "the removal took much more than a round trip. Raise the net update frequency of the component's owner, and look for packet loss.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "the client waits for the server's copy to end. Time a short cooldown on the client, and only check it on the server.");
  static final RuleInfo INFO =
      new RuleInfo(
          "stretched-cooldown",
          "A cooldown holds the client for much longer than its duration",
          Severity.NOTE,
          RuleInfo.Rank.FURTHER,
          true,
          List.of(ROUND_TRIP, LATE_UPDATE, UNKNOWN));

  /** Every cooldown is a round trip too long. It is worth a note from this share of it. */
  private static final double NOTABLE_SHARE = 0.25;

  /** Two frames, in seconds. */
  private static final double LEAST_STRETCH = 0.034;

  /** A cooldown whose copy never comes is forgotten after this many others. */
  private static final int MAX_RUNNING = 512;

  private static final Pattern NAMED = Pattern.compile("(?i)cool_?down|(?:^|[_.])cd(?:$|[_.])");

  private static final class Figures {
    long uses;
    double configured;
    double effective;
    double longest;
  }

  /** A predicted cooldown, and the server's application of it. */
  private static final class Cooldown {
    final Step predicted;
    @Nullable Step real;

    Cooldown(Step predicted) {
      this.predicted = predicted;
    }

    ActiveEffect effect() {
      return requireNonNull(predicted.effect());
    }
  }

  private final Digest digest = new Digest();
  private final Map<String, Figures> abilities = new TreeMap<>();
  private final Map<String, Boolean> namedAsCooldown = new HashMap<>();

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    StreamState client = sides.client();
    if (!sides.keysAreLogged().isFull()) {
      return Coverage.none("a log before 5.4 does not show the arrival of a replicated effect");
    } else if (client != null && !client.isTimed()) {
      return Coverage.none(client.name() + " has no times");
    }
    Coverage recorded = sides.clientRecords(EventCategory.KEYS, EventCategory.EFFECTS);
    return client != null && client.fromLog()
        ? recorded.and(Coverage.partial("a log shows a cooldown only by the name of its effect"))
        : recorded;
  }

  @Override
  public Map<String, String> remarks() {
    Map<String, String> remarks = new TreeMap<>();
    abilities.forEach(
        (ability, all) ->
            remarks.put(
                ability,
                "over "
                    + Words.count(all.uses, "use")
                    + ", the cooldown of "
                    + ability
                    + " averaged "
                    + Words.duration(all.effective / all.uses)
                    + " on the client for "
                    + Words.duration(all.configured / all.uses)
                    + " configured; the longest was "
                    + Words.duration(all.longest)));
    return remarks;
  }

  @Override
  public Interest interest() {
    return Interest.of(
        Fact.AbilityCommitted.class, Fact.EffectApplied.class, Fact.EffectRemoved.class);
  }

  @Override
  public MatchListener watch(RuleContext context) {
    return new Watch(context);
  }

  private boolean isNamedAsCooldown(Fact.EffectApplied effect) {
    return Digest.figures(
        namedAsCooldown,
        effect.effect(),
        () ->
            NAMED.matcher(effect.effect()).find()
                || effect.tags().stream().anyMatch(tag -> NAMED.matcher(tag).find()));
  }

  private final class Watch implements MatchListener {
    private final RuleContext context;
    private final Map<KeyLedger, Cooldown> running = new LinkedHashMap<>();

    Watch(RuleContext context) {
      this.context = context;
    }

    @Override
    public void onStep(Step step) {
      KeyLedger key = step.key();
      ActiveEffect effect = step.effect();
      Fact fact = step.fact();
      if (key == null) {
        return;
      } else if (fact instanceof Fact.AbilityCommitted && step.onClient()) {
        onCommit(step, key);
      } else if (effect == null) {
        return;
      } else if (effect.isPredicted()) {
        if (fact instanceof Fact.EffectApplied applied
            && applied.policy() != Policy.INSTANT
            && applied.policy() != Policy.INFINITE
            && isNamedAsCooldown(applied)) {
          start(key, step);
        }
      } else {
        Cooldown cooldown = running.get(key);
        if (cooldown == null || !cooldown.effect().name().equals(effect.name())) {
          return;
        } else if (!step.onClient() && !step.ambiguous() && fact instanceof Fact.EffectApplied) {
          cooldown.real = step;
        } else if (step.onClient() && fact instanceof Fact.EffectRemoved) {
          running.remove(key);
          measure(key, cooldown, step, effect);
        }
      }
    }

    /** A commit applies the cooldown and then the cost, and is announced after both. */
    private void onCommit(Step commit, KeyLedger key) {
      List<Step> steps = key.steps();
      for (int i = steps.size() - 1; i >= 0 && steps.get(i).inFrameOf(commit); i--) {
        Step step = steps.get(i);
        if (step.fact() instanceof Fact.EffectApplied applied
            && applied.policy() != Policy.INSTANT) {
          if (step.effect() != null
              && applied.policy() == Policy.DURATION
              && !applied.tags().isEmpty()
              && applied.cues().isEmpty()
              && step.effect().liveMods().isEmpty()) {
            start(key, step);
          }
          return;
        }
      }
    }

    private void start(KeyLedger key, Step predicted) {
      running.putIfAbsent(key, new Cooldown(predicted));
      Eldest.trim(running, MAX_RUNNING);
    }

    private void measure(KeyLedger key, Cooldown cooldown, Step end, ActiveEffect copy) {
      Step start = cooldown.predicted;
      ActiveEffect real = cooldown.real == null ? null : cooldown.real.effect();
      double stated =
          copy.fact().duration() > 0 ? copy.fact().duration() : cooldown.effect().fact().duration();
      double lasted =
          real != null && real.removed() != null && requireNonNull(cooldown.real).stream().isTimed()
              ? real.removedAt() - real.appliedAt()
              : Double.NaN;
      boolean estimated = !(stated > 0) && Double.isNaN(lasted);
      // The copy comes and goes with about the same delay, so its life stands in for the server's.
      double configured = stated > 0 ? stated : estimated ? end.time() - copy.appliedAt() : lasted;
      boolean changedByGame = stated > 0 && Math.abs(lasted - stated) > Timing.NET_UPDATE;
      if (changedByGame
          || !(configured > 0)
          || !end.stream().isTimed()
          || end.stream().completeness(EventCategory.EFFECTS, start.time(), end.time())
              == Completeness.MISSING) {
        return;
      }
      Digest.unlessExplained(context, key, () -> count(key, cooldown, end, configured, estimated));
    }

    private void count(
        KeyLedger key, Cooldown cooldown, Step end, double configured, boolean estimated) {
      KeyLedger activation = key.activation();
      String effect = cooldown.effect().name();
      String ability =
          Objects.requireNonNullElse(activation == null ? null : activation.ability(), effect);
      double effective = end.time() - cooldown.predicted.time();
      Figures figures = Digest.figures(abilities, ability, Figures::new);
      figures.uses++;
      figures.configured += configured;
      figures.effective += effective;
      figures.longest = Math.max(figures.longest, effective);
      double stretch = effective - configured;
      double trip = key.player().measuredRoundTrip();
      Cause cause =
          Double.isNaN(trip)
              ? UNKNOWN
              : stretch > trip + Timing.NET_UPDATE ? LATE_UPDATE : ROUND_TRIP;
      // One finding for an ability, whichever cause shows first.
      if (stretch < Math.max(LEAST_STRETCH, NOTABLE_SHARE * configured)
          || !digest.isFirst(ability, UNKNOWN)) {
        return;
      }
      context
          .report(cause, ability, cooldown.predicted)
          .suspectedIf(estimated || end.stream().sharesLogWith(context.match().server()))
          .evidence(
              cooldown.predicted, "the client predicted " + effect + " under key " + key.number())
          .evidence(cooldown.real, "the server started its own")
          .evidence(end, "the server's copy ended on the client")
          .submit(
              "The cooldown of "
                  + ability
                  + " held "
                  + end.stream().name()
                  + " for "
                  + Words.duration(effective)
                  + ", though it lasts "
                  + (estimated ? "about " : "")
                  + Words.duration(configured));
    }
  }
}
