package gastrace.rules.engine;

import gastrace.parsers.model.Model;
import gastrace.parsers.model.ability.AnsweredActivation;
import gastrace.parsers.model.state.Flicker;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The figures of each ability, over one match or many. */
public final class AbilityFigures {
  private static final int MAX_ABILITIES = 10_000;

  private final Map<String, Figures> byAbility = new HashMap<>();

  /** Those of unknown abilities, and of abilities past the bound. */
  private final Figures others = new Figures();

  /** The figures of several analyses together. */
  public static AbilityFigures pooled(Iterable<Result> results) {
    AbilityFigures pooled = new AbilityFigures();
    for (Result result : results) {
      AbilityFigures part = result.figures();
      pooled.others.include(part.others);
      part.byAbility.forEach((ability, figures) -> pooled.counting(ability).include(figures));
    }
    return pooled;
  }

  void subscribe(Model model) {
    model.on(AnsweredActivation.ALL, answer -> counting(answer.ability()).add(answer));
    // A rejection may be heard after the value has moved, and a rollback is no flicker.
    model.on(
        Flicker.ALL,
        flicker ->
            flicker.key().player().clock().whenSettled(model.match().now(), () -> count(flicker)));
  }

  private void count(Flicker flicker) {
    if (!flicker.key().isRefused()) {
      counting(Words.ability(flicker.key())).flicker().add(flicker.seconds());
    }
  }

  private Figures counting(@Nullable String ability) {
    return ability != null && (byAbility.size() < MAX_ABILITIES || byAbility.containsKey(ability))
        ? byAbility.computeIfAbsent(ability, unused -> new Figures())
        : others;
  }

  /** In the order of their names. */
  public Map<String, Figures> byAbility() {
    return new TreeMap<>(byAbility);
  }

  /** Empty for an ability that did not run. */
  public Figures of(String ability) {
    return byAbility.getOrDefault(ability, new Figures());
  }

  /** All abilities together, with the flickers whose ability is unknown. */
  public Figures total() {
    Figures total = new Figures();
    total.include(others);
    byAbility.values().forEach(total::include);
    return total;
  }
}
