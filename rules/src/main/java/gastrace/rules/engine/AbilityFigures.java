package gastrace.rules.engine;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.ability.AnsweredActivation;
import gastrace.parsers.model.state.Flicker;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The figures of each ability, over one match or many. */
public final class AbilityFigures {
  private static final int MAX_ABILITIES = 10_000;

  private final Map<String, Figures> byAbility = new TreeMap<>();
  private final Figures total = new Figures();

  /** The figures of several analyses together. */
  public static AbilityFigures pooled(Iterable<Result> results) {
    AbilityFigures pooled = new AbilityFigures();
    for (Result result : results) {
      AbilityFigures part = result.figures();
      pooled.total.include(part.total);
      part.byAbility.forEach(
          (ability, figures) ->
              pooled.byAbility.computeIfAbsent(ability, unused -> new Figures()).include(figures));
    }
    return pooled;
  }

  void subscribe(Model model) {
    model.on(
        AnsweredActivation.ALL, answer -> count(answer.ability(), figures -> figures.add(answer)));
    // A rejection may be heard after the value has moved, and a rollback is no flicker.
    model.on(
        Flicker.ALL,
        flicker ->
            flicker.key().player().clock().whenSettled(model.match().now(), () -> count(flicker)));
  }

  private void count(Flicker flicker) {
    KeyLedger activation = flicker.key().activation();
    if (!flicker.key().isRefused()) {
      count(
          activation == null ? null : activation.ability(),
          figures -> figures.flicker().add(flicker.seconds()));
    }
  }

  private void count(@Nullable String ability, Consumer<Figures> addition) {
    addition.accept(total);
    if (ability != null && (byAbility.size() < MAX_ABILITIES || byAbility.containsKey(ability))) {
      addition.accept(byAbility.computeIfAbsent(ability, unused -> new Figures()));
    }
  }

  /** In the order of their names. */
  public Map<String, Figures> byAbility() {
    return Collections.unmodifiableMap(byAbility);
  }

  /** Empty for an ability that did not run. */
  public Figures of(String ability) {
    return byAbility.getOrDefault(ability, new Figures());
  }

  /** All abilities together, with the flickers whose ability is unknown. */
  public Figures total() {
    return total;
  }
}
