package gastrace.parsers.model.effect;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.BlockReason;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.ModOp;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.effect.ServerOnlyWork.Kind;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the executions, periods, meta attributes and removals under clients' keys. */
final class ServerOnlyTracker {
  /** Without durations an expiry looks like a removal, so an ability must do it this often. */
  private static final int LEAST_REMOVALS = 3;

  private static final int MAX_NAMES = 10_000;

  /** How often the server has opened a window for an ability, and removed each effect in one. */
  private static final class Habits {
    final Map<String, Integer> removals = new LinkedHashMap<>();
    long windows;
  }

  private final Match match;
  private final Outlet<ServerOnlyWork> out;
  private final Map<String, Habits> byAbility = new LinkedHashMap<>();

  ServerOnlyTracker(Model model) {
    match = model.match();
    out = model.outlet(ServerOnlyWork.ALL);
    StreamFilter windows = StreamFilter.SERVER.lacking(Capability.MAGNITUDES);
    match.on(Fact.AbilityActivated.class, windows, this::onWindow);
    match.on(Fact.TargetData.class, windows, this::onWindow);
    match.on(Fact.EffectApplied.class, this::onApplied);
    match.on(Fact.EffectBlocked.class, this::onBlocked);
    match.on(Fact.EffectRemoved.class, StreamFilter.SERVER, this::onRemoved);
  }

  private void onWindow(Step step, Fact.OfAbility fact) {
    if (step.key() != null && !step.ambiguous()) {
      habitsOf(fact).windows++;
    }
  }

  private void onBlocked(Step step, Fact.EffectBlocked blocked) {
    if (step.event().skipsEffect() && blocked.kind() != BlockReason.STACKING) {
      Kind kind = blocked.kind() == BlockReason.PERIODIC ? Kind.PERIODIC : Kind.SKIPPED;
      publish(kind, blocked.effect(), String.valueOf(blocked.reason()), step.key(), step, false);
    }
  }

  private void onApplied(Step step, Fact.EffectApplied applied) {
    if (step.onClient()) {
      if (step.isPrediction() && !applied.executions().isEmpty()) {
        String executions = String.join(", ", applied.executions());
        publish(Kind.EXECUTION, applied.effect(), executions, step.key(), step, false);
      }
    } else if (!applied.hasHandle()) {
      onExecuted(step, applied);
    } else if (applied.period() > 0) {
      publish(Kind.PERIODIC, applied.effect(), "", keyAround(step), step, true);
    }
  }

  private void onRemoved(Step step, Fact unused) {
    KeyLedger key = keyAround(step);
    ActiveEffect effect = step.effect();
    if (key == null || effect == null || effect.applied().frame() == step.event().frame()) {
      return;
    }
    boolean expired = step.time() >= effect.appliedAt() + effect.fact().duration() - Timing.FRAME;
    if (!expired && (!lacksDurations(step) || isHabit(requireNonNull(step.window()), effect))) {
      publish(Kind.REMOVAL, effect.name(), "", key, step, lacksDurations(step));
    }
  }

  /** The server's periodic effects and removals have no key, so only their window tells. */
  private static @Nullable KeyLedger keyAround(Step step) {
    Step window = step.window();
    if (window == null || window.ambiguous()) {
      return null;
    }
    boolean onOwner = Objects.equals(Attempts.targetOf(step).id(), window.event().actor());
    return onOwner || !step.stream().shows(Capability.TARGETS) ? window.key() : null;
  }

  private static boolean lacksDurations(Step step) {
    return !step.stream().shows(Capability.MAGNITUDES);
  }

  /** Whether at least every second window of the ability has removed this effect. */
  private boolean isHabit(Step window, ActiveEffect effect) {
    Habits habits = habitsOf((Fact.OfAbility) window.fact());
    int removals = habits.removals.merge(effect.name(), 1, Integer::sum);
    Eldest.trim(habits.removals, MAX_NAMES);
    return removals >= LEAST_REMOVALS && 2L * removals >= habits.windows;
  }

  private Habits habitsOf(Fact.OfAbility fact) {
    Eldest.trim(byAbility, MAX_NAMES);
    return byAbility.computeIfAbsent(String.valueOf(fact.ability()), unused -> new Habits());
  }

  /** A meta attribute is back at zero by the end of the frame in which an effect raised it. */
  private void onExecuted(Step step, Fact.EffectApplied applied) {
    KeyLedger key = step.key();
    if (key == null || step.ambiguous() || applied.mods() == null || lacksDurations(step)) {
      return;
    }
    for (Modifier mod : applied.mods()) {
      if (mod.op() == ModOp.ADD_BASE && mod.qualifies() && mod.magnitude() > 0) {
        match.schedule(step.time(), () -> afterFrame(step, key, applied.effect(), mod.attribute()));
      }
    }
  }

  private void afterFrame(Step step, KeyLedger key, String effect, String attribute) {
    AttributeState state = step.actor().isGone() ? null : step.actor().attribute(attribute);
    Float value = state == null ? null : state.observed();
    double now = match.now();
    if (value != null
        && value == 0
        && step.stream().completeness(EventCategory.ATTRIBUTES, now, Math.nextUp(now))
            == Completeness.COMPLETE
        && key.treeSteps().stream()
            .anyMatch(other -> other.isPrediction() && effect.equals(other.attemptedEffect()))) {
      publish(Kind.META_ATTRIBUTE, effect, attribute, key, step, false);
    }
  }

  private void publish(
      Kind kind, String effect, String detail, @Nullable KeyLedger key, Step at, boolean guessed) {
    if (key != null) {
      Completeness basis = Completeness.COMPLETE.uncertainIf(guessed);
      out.publish(new ServerOnlyWork(kind, effect, detail, key, at, basis));
    }
  }
}
