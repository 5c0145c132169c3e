package gastrace.cli.gate;

import gastrace.parsers.event.Labelled;
import gastrace.parsers.input.NamePattern;
import gastrace.rules.engine.AbilityFigures;
import gastrace.rules.engine.Durations;
import gastrace.rules.engine.Figures;
import gastrace.rules.engine.Words;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A limit on something that is normal in small amounts. Going over it counts as an error.
 *
 * @param pooled whether it holds for all the matches of a run together, and not for each
 */
public record Budget(Limit limit, boolean pooled) {
  private static final int NAMED = 5;

  /** How a run stands against a budget. */
  public enum State implements Labelled {
    WITHIN,
    OVER,
    UNMEASURED
  }

  /** One budget's result in one run. */
  public record Spent(Budget budget, State state, String message) {
    public String name() {
      return budget.limit().name();
    }

    public String sentence() {
      return switch (state) {
            case WITHIN -> "within budget: ";
            case OVER -> "over budget: ";
            case UNMEASURED -> "budget not measured: ";
          }
          + name()
          + ": "
          + message;
    }
  }

  /** What a budget limits. */
  public sealed interface Limit {
    String name();
  }

  /** How often some findings may occur, baselined ones included. */
  public record Occurrences(Selector selector, long max) implements Limit {
    @Override
    public String name() {
      return "occurrences of " + selector.describe();
    }
  }

  /**
   * A limit on one figure of the abilities.
   *
   * @param ability the limit holds for each that matches; if null, for all of them together
   * @param minActivations fewer than this are too few to judge
   */
  public record OnAbilities(
      Measure measure, @Nullable NamePattern ability, double max, long minActivations)
      implements Limit {
    @Override
    public String name() {
      return measure.name() + (ability == null ? "" : " of " + ability.text());
    }
  }

  /**
   * One figure of an ability, and the words for it.
   *
   * @param needs what the input must show of an activation
   * @param lead what comes before the first ability's {@code words}
   */
  public record Measure(
      String name,
      String needs,
      String lead,
      ToLongFunction<Figures> samples,
      ToDoubleFunction<Figures> value,
      Function<Figures, String> words,
      DoubleFunction<String> amount) {
    /** The share of predicted activations that the server rejects. */
    public static Measure rejectionRate() {
      return new Measure(
          "rejection rate",
          "verdicts",
          "the server rejected ",
          Figures::activations,
          Figures::rejectionRate,
          figures -> Words.share(figures.rejected(), figures.activations()) + " activations",
          share -> plain(BigDecimal.valueOf(share).movePointRight(2)) + "%");
    }

    /** A percentile of how long activations waited, in seconds. */
    public static Measure latency(String kind, Function<Figures, Durations> times, double percent) {
      return new Measure(
          "p" + plain(BigDecimal.valueOf(percent)) + " " + kind,
          kind,
          "",
          figures -> times.apply(figures).count(),
          figures -> times.apply(figures).percentile(percent),
          figures -> describe(times.apply(figures), percent),
          Measure::millis);
    }

    private static String describe(Durations times, double percent) {
      return millis(times.percentile(percent)) + " in " + Words.count(times.count(), "activation");
    }

    private static String millis(double seconds) {
      return Math.round(seconds * 1000) + " ms";
    }
  }

  Spent measure(List<Analysed> parts) {
    Spent spent =
        limit instanceof Occurrences occurrences
            ? measure(occurrences, parts)
            : measure((OnAbilities) limit, AbilityFigures.pooled(Analysed.results(parts)));
    int matches = parts.get(0).result().matches().size();
    String together = " (" + matches + " matches together; --match all judges each alone)";
    return pooled || matches < 2
        ? spent
        : new Spent(this, spent.state(), spent.message() + together);
  }

  private Spent measure(Occurrences allowed, List<Analysed> parts) {
    long count = parts.stream().mapToLong(part -> part.triage().occurrences(this)).sum();
    boolean sought = parts.stream().anyMatch(part -> allowed.selector().wasSought(part.result()));
    return count == 0 && !sought
        ? new Spent(this, State.UNMEASURED, "its rule was not checked")
        : new Spent(
            this,
            count > allowed.max() ? State.OVER : State.WITHIN,
            Words.count(count, "occurrence") + "; the budget is " + allowed.max());
  }

  private Spent measure(OnAbilities allowed, AbilityFigures figures) {
    Measure measure = allowed.measure();
    ToDoubleFunction<Figures> value = measure.value();
    NamePattern ability = allowed.ability();
    Stream<Map.Entry<String, Figures>> chosen =
        ability == null
            ? Stream.of(Map.entry("all abilities", figures.total()))
            : figures.byAbility().entrySet().stream()
                .filter(each -> ability.matches(each.getKey()));
    List<Map.Entry<String, Figures>> worstFirst =
        chosen
            .filter(
                each -> measure.samples().applyAsLong(each.getValue()) >= allowed.minActivations())
            .sorted(Comparator.comparingDouble(each -> -value.applyAsDouble(each.getValue())))
            .toList();
    if (worstFirst.isEmpty()) {
      return new Spent(
          this,
          State.UNMEASURED,
          "the input shows the "
              + measure.needs()
              + " of fewer than "
              + Words.count(allowed.minActivations(), "activation"));
    }
    long over =
        worstFirst.stream()
            .filter(each -> value.applyAsDouble(each.getValue()) > allowed.max())
            .count();
    return new Spent(
        this,
        over > 0 ? State.OVER : State.WITHIN,
        measure.lead()
            + worstFirst.stream()
                .limit(Math.max(1, Math.min(NAMED, over)))
                .map(each -> measure.words().apply(each.getValue()) + " of " + each.getKey())
                .collect(Collectors.joining(", "))
            + (over > NAMED ? ", and " + (over - NAMED) + " more are over" : "")
            + "; the budget is "
            + measure.amount().apply(allowed.max()));
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
