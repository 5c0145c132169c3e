package gastrace.parsers.model.state;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.Aggregator;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Policy;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.Recent;
import gastrace.parsers.model.Tolerance;
import gastrace.parsers.model.state.FinalValuePrediction.Evaluation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares what a predicted modifier was applied to with what the server applied it to. */
final class FinalValueTracker {
  /** A prediction that was the only effect on an attribute, as far as its client knew. */
  private record Guess(ActiveEffect effect, String attribute, Evaluation evaluation) {}

  private final Tolerance tolerance;
  private final Outlet<FinalValuePrediction> out;
  private final Recent<KeyLedger, Guess> guesses;

  FinalValueTracker(Model model) {
    tolerance = model.tolerance();
    out = model.outlet(FinalValuePrediction.ALL);
    guesses = new Recent<>(model.match().timing()::keyMemory);
    model.on(
        Fact.EffectApplied.class, StreamFilter.ALL.showing(Capability.MAGNITUDES), this::onEffect);
  }

  private void onEffect(Step step, Fact.EffectApplied applied) {
    ActiveEffect effect = step.effect();
    KeyLedger key = step.key();
    if (effect == null
        || key == null
        || applied.policy() == Policy.INSTANT
        || effect.liveMods().isEmpty()) {
      return;
    }
    if (effect.isPredicted()) {
      effect.liveMods().forEach(mod -> remember(step, key, effect, mod.attribute()));
    } else if (!step.onClient() && !step.ambiguous()) {
      guesses.of(key.root()).forEach(guess -> compare(guess, step, effect));
    }
  }

  private void remember(Step step, KeyLedger key, ActiveEffect effect, String attribute) {
    AttributeState state = requireNonNull(effect.actor().attribute(attribute));
    Evaluation ours = evaluate(step, state);
    if (ours != null && others(state, effect).mods().isEmpty()) {
      guesses.add(key.root(), new Guess(effect, attribute, ours), step.time());
    }
  }

  private static @Nullable Evaluation evaluate(Step step, AttributeState state) {
    Float base = state.base();
    return base == null
        ? null
        : new Evaluation(step, base, state.aggregator().evaluate(base, true));
  }

  private static Aggregator others(AttributeState state, ActiveEffect effect) {
    Aggregator others = new Aggregator();
    for (Aggregator.Mod mod : state.aggregator().mods()) {
      if (mod.handle() != effect.fact().handle()) {
        others.add(mod);
      }
    }
    return others;
  }

  private void compare(Guess guess, Step real, ActiveEffect effect) {
    AttributeState state = effect.actor().attribute(guess.attribute);
    if (state == null
        || !guess.effect.name().equals(effect.name())
        || !Objects.equals(guess.effect.actor().id(), effect.actor().id())) {
      return;
    }
    Evaluation ours = guess.evaluation;
    Evaluation theirs = evaluate(real, state);
    if (theirs == null
        || tolerance.agree(ours.base(), theirs.base())
        || tolerance.agree(ours.result(), theirs.result())
        || !tolerance.agree(ours.base(), others(state, effect).evaluate(theirs.base(), true))) {
      return;
    }
    // A plain float's base is worked out from the effects, so one that went unrecorded would do.
    Step predicted = ours.applied();
    double since = predicted.time();
    for (ActiveEffect other : effect.actor().effects()) {
      if (other.liveMods().stream().anyMatch(mod -> mod.attribute().equals(guess.attribute))) {
        since = Math.min(since, other.appliedAt());
      }
    }
    Completeness basis =
        predicted.stream().completeness(EventCategory.EFFECTS, since, predicted.time());
    out.publish(new FinalValuePrediction(guess.attribute, effect.name(), ours, theirs, basis));
  }
}
