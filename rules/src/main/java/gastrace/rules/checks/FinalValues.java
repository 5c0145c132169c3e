package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.Aggregator;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Policy;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Recent;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.Settings;
import gastrace.rules.engine.Words;
import java.util.Objects;

/**
 * Finds a modifier that is predicted on top of the server's final value. Under a 10% buff that the
 * client lacks, another 10% on 500 makes 605 there and 600 on the server.
 */
final class FinalValues {

  /** A prediction that was the only effect on an attribute, as far as its client knew. */
  private record Guess(Step step, String attribute, float base, float result) {}

  private final RuleContext context;
  private final Recent<KeyLedger, Guess> guesses;

  FinalValues(RuleContext context) {
    this.context = context;
    Timing timing = context.match().timing();
    this.guesses = new Recent<>(timing::keyMemory);
  }

  void onStep(Step step) {
    ActiveEffect effect = step.effect();
    KeyLedger key = step.key();
    if (effect == null
        || key == null
        || !(step.fact() instanceof Fact.EffectApplied applied)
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
    Float base = state.base();
    if (base != null && others(state, effect).mods().isEmpty()) {
      float result = state.aggregator().evaluate(base, true);
      guesses.add(key.root(), new Guess(step, attribute, base, result), step.time());
    }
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
    ActiveEffect predicted = requireNonNull(guess.step().effect());
    AttributeState state = effect.actor().attribute(guess.attribute());
    Float base = state == null ? null : state.base();
    if (state == null
        || base == null
        || !predicted.name().equals(effect.name())
        || !Objects.equals(predicted.actor().id(), effect.actor().id())) {
      return;
    }
    Settings settings = context.settings();
    float result = state.aggregator().evaluate(base, true);
    if (settings.agree(guess.base(), base)
        || settings.agree(guess.result(), result)
        || !settings.agree(guess.base(), others(state, effect).evaluate(base, true))) {
      return;
    }
    StreamState client = guess.step().stream();
    double since =
        effect.actor().effects().stream()
            .filter(other -> SettledModifiers.modifies(other, guess.attribute()))
            .mapToDouble(ActiveEffect::appliedAt)
            .min()
            .orElse(real.time());
    // A plain float's base is worked out from the effects, so one that went unrecorded would do.
    context
        .report(ModifierDivergence.FINAL_VALUE, guess.attribute(), guess.step())
        .given(
            client.completeness(
                EventCategory.EFFECTS, Math.min(since, guess.step().time()), guess.step().time()))
        .evidence(
            guess.step(),
            "the client predicted "
                + effect.name()
                + " on "
                + Words.value(guess.base())
                + ", which already held the server's other modifiers")
        .evidence(real, "the server applied it beside those, to the base " + Words.value(base))
        .submit(
            guess.attribute()
                + " was predicted as "
                + Words.value(guess.result())
                + " on "
                + client.name()
                + " while the server made it "
                + Words.value(result));
  }
}
