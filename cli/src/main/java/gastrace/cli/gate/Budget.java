package gastrace.cli.gate;

import gastrace.parsers.input.NamePattern;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Figures;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A limit on something that is normal in small amounts. Going over it counts as an error. */
public sealed interface Budget {
  /** How a run stands against a budget. */
  enum State {
    WITHIN,
    OVER,
    UNMEASURED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One budget's result in one run. */
  record Spent(String name, State state, String message) {
    public String sentence() {
      return switch (state) {
            case WITHIN -> "within budget: ";
            case OVER -> "over budget: ";
            case UNMEASURED -> "budget not measured: ";
          }
          + name
          + ": "
          + message;
    }
  }

  Spent measure(Result result, Triage triage);

  /**
   * The share of predicted activations that the server rejects.
   *
   * @param ability the limit holds for each that matches; if null, for all of them together
   * @param minActivations fewer than this are too few to judge
   */
  record RejectionRate(@Nullable NamePattern ability, double max, long minActivations)
      implements Budget {
    private static final int NAMED = 5;

    @Override
    public Spent measure(Result result, Triage triage) {
      String name = "rejection rate" + (ability == null ? "" : " of " + ability.text());
      List<Map.Entry<String, Figures>> rates = new ArrayList<>();
      if (ability == null) {
        rates.add(Map.entry("all abilities", result.figures().total()));
      } else {
        rates.addAll(result.figures().byAbility().entrySet());
        rates.removeIf(rate -> !ability.matches(rate.getKey()));
      }
      rates.removeIf(rate -> rate.getValue().activations() < minActivations);
      if (rates.isEmpty()) {
        return new Spent(
            name,
            State.UNMEASURED,
            "the input shows the verdicts of fewer than "
                + Words.count(minActivations, "activation"));
      }
      rates.sort(Comparator.comparingDouble(rate -> -rate.getValue().rejectionRate()));
      long over = rates.stream().filter(rate -> rate.getValue().rejectionRate() > max).count();
      StringJoiner worst = new StringJoiner(", ");
      for (Map.Entry<String, Figures> rate :
          rates.subList(0, (int) Math.max(1, Math.min(NAMED, over)))) {
        worst.add(
            Words.share(rate.getValue().rejected(), rate.getValue().activations())
                + " activations of "
                + rate.getKey());
      }
      return new Spent(
          name,
          over > 0 ? State.OVER : State.WITHIN,
          "the server rejected "
              + worst
              + (over > NAMED ? ", and too many of " + (over - NAMED) + " more" : "")
              + "; the budget is "
              + BigDecimal.valueOf(max).movePointRight(2).stripTrailingZeros().toPlainString()
              + "%");
    }
  }

  /** How often some findings may occur, baselined ones included. */
  record Occurrences(Selector selector, long max) implements Budget {
    @Override
    public Spent measure(Result result, Triage triage) {
      String name = "occurrences of " + selector.describe();
      long count = triage.occurrences(this);
      boolean looked =
          result.coverage().entrySet().stream()
              .anyMatch(
                  rule ->
                      (selector.rule() == null || rule.getKey().equals(selector.rule()))
                          && rule.getValue().state() != Coverage.State.NONE);
      return count == 0 && !looked
          ? new Spent(name, State.UNMEASURED, "its rule was not checked")
          : new Spent(
              name,
              count > max ? State.OVER : State.WITHIN,
              Words.count(count, "occurrence") + "; the budget is " + max);
    }
  }
}
