package gastrace.parsers.model.effect;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Policy;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Groups the lasting effects of each settled key, and follows its cooldown to the end. */
final class LifetimeTracker {
  /** A cooldown whose copy never ends is forgotten after this many others. */
  private static final int MAX_RUNNING = 512;

  private static final int MAX_EFFECTS = 10_000;

  private final Match match;
  private final Outlet<EffectLifetime> lifetimes;
  private final Outlet<Cooldown> cooldowns;
  private final Map<String, Boolean> namedAsCooldown = new LinkedHashMap<>();
  private final Map<KeyLedger, EffectLifetime> running = new LinkedHashMap<>();

  LifetimeTracker(Model model) {
    match = model.match();
    lifetimes = model.outlet(EffectLifetime.ALL);
    cooldowns = model.outlet(Cooldown.ENDED);
    match.onKeySettled(this::onKeySettled);
    match.on(
        Fact.EffectRemoved.class,
        StreamFilter.CLIENTS,
        (step, fact) -> endIfCopy(running.get(step.key()), step));
  }

  private void onKeySettled(KeyLedger key) {
    List<EffectLifetime> all = new ArrayList<>(2);
    for (Step step : key.steps()) {
      if (step.fact() instanceof Fact.EffectApplied applied && applied.hasHandle()) {
        lifetimeOf(key, step, applied, all).applications().add(step);
      }
    }
    for (EffectLifetime lifetime : all) {
      lifetimes.publish(lifetime);
    }
    for (EffectLifetime lifetime : all) {
      if (lifetime.isCooldown() && lifetime.applications().get(0).isPrediction()) {
        running.putIfAbsent(key, lifetime);
        Eldest.trim(running, MAX_RUNNING);
        key.steps().forEach(step -> endIfCopy(lifetime, step));
        return;
      }
    }
  }

  private EffectLifetime lifetimeOf(
      KeyLedger key, Step step, Fact.EffectApplied applied, List<EffectLifetime> all) {
    String target = step.actor().id();
    for (EffectLifetime known : all) {
      String other = known.applications().get(0).actor().id();
      if (known.effect().equals(applied.effect())
          && (target == null || other == null || target.equals(other))) {
        return known;
      }
    }
    boolean timed = applied.policy() != Policy.INSTANT && applied.policy() != Policy.INFINITE;
    boolean cooldown = timed && (isNamedAsCooldown(applied) || isCommitted(key, step, applied));
    all.add(new EffectLifetime(key, applied.effect(), new ArrayList<>(3), cooldown));
    return all.get(all.size() - 1);
  }

  private boolean isNamedAsCooldown(Fact.EffectApplied effect) {
    Eldest.trim(namedAsCooldown, MAX_EFFECTS);
    return namedAsCooldown.computeIfAbsent(
        effect.effect(),
        name ->
            AssetNames.isCooldown(name) || effect.tags().stream().anyMatch(AssetNames::isCooldown));
  }

  /**
   * A commit applies the cooldown, which only grants tags, then the cost, and is announced last.
   */
  private static boolean isCommitted(KeyLedger key, Step step, Fact.EffectApplied applied) {
    if (applied.policy() != Policy.DURATION
        || applied.tags().isEmpty()
        || !applied.cues().isEmpty()
        || !requireNonNull(step.effect()).liveMods().isEmpty()) {
      return false;
    }
    List<Step> steps = key.steps();
    for (int i = steps.indexOf(step) + 1; i < steps.size() && steps.get(i).inFrameOf(step); i++) {
      Fact next = steps.get(i).fact();
      if (next instanceof Fact.AbilityCommitted) {
        return true;
      } else if (next instanceof Fact.EffectApplied other && other.policy() != Policy.INSTANT) {
        return false;
      }
    }
    return false;
  }

  private void endIfCopy(@Nullable EffectLifetime cooldown, Step end) {
    ActiveEffect copy =
        end.onClient() && end.fact() instanceof Fact.EffectRemoved ? end.effect() : null;
    if (cooldown != null
        && copy != null
        && !copy.isPredicted()
        && copy.name().equals(cooldown.effect())
        && running.remove(cooldown.key()) != null) {
      measure(cooldown, end, copy);
    }
  }

  private void measure(EffectLifetime cooldown, Step end, ActiveEffect copy) {
    Step start = cooldown.applications().get(0);
    Step onServer = null;
    for (Step step : cooldown.applications()) {
      onServer = step.onClient() || step.ambiguous() ? onServer : step;
    }
    double stated = copy.fact().duration();
    stated = stated > 0 ? stated : requireNonNull(start.effect()).fact().duration();
    double lasted = onServer == null ? Double.NaN : lasted(onServer);
    double known = stated > 0 ? stated : lasted;
    boolean estimated = Double.isNaN(known);
    // The copy comes and goes with about the same delay, so its life stands in for the server's.
    double configured = estimated ? end.time() - copy.appliedAt() : known;
    boolean changedByGame = Math.abs(lasted - configured) > Timing.NET_UPDATE;
    StreamState client = end.stream();
    if (changedByGame
        || configured <= 0
        || !client.isTimed()
        || client.completeness(EventCategory.EFFECTS, start.time(), end.time())
            == Completeness.MISSING) {
      return;
    }
    double stretch = client.clock().between(start.time() + configured, end.time());
    Cooldown.Delay delay = delayOf(stretch, cooldown.key().player().measuredRoundTrip());
    Completeness basis =
        Completeness.COMPLETE.uncertainIf(estimated || client.sharesLogWith(match.server()));
    cooldowns.publish(
        new Cooldown(
            cooldown.effect(),
            cooldown.key(),
            start,
            onServer,
            end,
            configured,
            estimated,
            stretch,
            delay,
            basis));
  }

  private static double lasted(Step applied) {
    ActiveEffect effect = requireNonNull(applied.effect());
    return effect.removed() != null && applied.stream().isTimed()
        ? effect.removedAt() - effect.appliedAt()
        : Double.NaN;
  }

  private static Cooldown.Delay delayOf(double stretch, double roundTrip) {
    if (Double.isNaN(roundTrip)) {
      return Cooldown.Delay.NOT_MEASURED;
    }
    return stretch > roundTrip + Timing.NET_UPDATE
        ? Cooldown.Delay.LONGER
        : Cooldown.Delay.ROUND_TRIP;
  }
}
