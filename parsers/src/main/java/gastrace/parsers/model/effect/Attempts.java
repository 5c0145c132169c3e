package gastrace.parsers.model.effect;

import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Both sides' attempts to apply one effect to one target, in one key tree. Stacks count.
 *
 * @param target null if either side names no targets
 */
record Attempts(
    String effect,
    @Nullable String target,
    List<Step> clientApplied,
    List<Step> clientBlocked,
    List<Step> serverApplied,
    List<Step> serverBlocked) {

  static List<Attempts> among(List<KeyLedger> keys) {
    boolean named = namesTargets(keys);
    List<Attempts> all = new ArrayList<>(2);
    for (KeyLedger key : keys) {
      for (Step step : key.steps()) {
        String effect = step.attemptedEffect();
        if (effect != null && !step.event().skipsEffect()) {
          find(effect, named ? targetOf(step).id() : null, all).add(step);
        }
      }
    }
    return all;
  }

  private static boolean namesTargets(List<KeyLedger> keys) {
    for (KeyLedger key : keys) {
      for (Step step : key.steps()) {
        if (!step.stream().shows(Capability.TARGETS)) {
          return false;
        }
      }
    }
    return true;
  }

  static ActorState targetOf(Step attempt) {
    return attempt.effect() != null ? attempt.effect().actor() : attempt.actor();
  }

  private static Attempts find(String effect, @Nullable String target, List<Attempts> all) {
    for (Attempts attempts : all) {
      if (attempts.effect.equals(effect) && Objects.equals(attempts.target, target)) {
        return attempts;
      }
    }
    all.add(new Attempts(effect, target, none(), none(), none(), none()));
    return all.get(all.size() - 1);
  }

  private static List<Step> none() {
    return new ArrayList<>(0);
  }

  private void add(Step step) {
    if (step.fact() instanceof Fact.EffectBlocked) {
      (step.onClient() ? clientBlocked : serverBlocked).add(step);
    } else {
      (step.onClient() ? clientApplied : serverApplied).add(step);
    }
  }

  int onClient() {
    return clientApplied.size() + clientBlocked.size();
  }

  int onServer() {
    return serverApplied.size() + serverBlocked.size();
  }

  static Step last(List<Step> steps) {
    return steps.get(steps.size() - 1);
  }
}
