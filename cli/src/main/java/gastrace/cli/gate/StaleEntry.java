package gastrace.cli.gate;

import gastrace.parsers.event.Labelled;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.Words;
import java.util.List;

/**
 * A baseline entry that matched no finding.
 *
 * @param activations of its ability, in the matches that fully cover its rule
 */
public record StaleEntry(Baseline.Entry entry, Reason reason, long activations) {
  /** Why it did not fire. */
  public enum Reason implements Labelled {
    GONE,
    NOT_EXERCISED,
    NOT_COVERED,
    RULE_REMOVED
  }

  static StaleEntry of(Baseline.Entry entry, Config config, List<Result> results) {
    // A run without a config may only have been started in the wrong folder.
    if (!config.path().isEmpty() && !config.rules().names().contains(entry.rule())) {
      return new StaleEntry(entry, Reason.RULE_REMOVED, 0);
    }
    List<Result> covering = results.stream().filter(result -> covers(result, entry)).toList();
    long activations = activations(entry, covering);
    boolean ran = activations > 0 || entry.ability() == null;
    boolean ranUncovered = activations(entry, results) > activations;
    return new StaleEntry(
        entry,
        covering.isEmpty() || (!ran && ranUncovered)
            ? Reason.NOT_COVERED
            : ran ? Reason.GONE : Reason.NOT_EXERCISED,
        activations);
  }

  private static boolean covers(Result result, Baseline.Entry entry) {
    Coverage coverage = result.coverage().get(entry.rule());
    return coverage != null && coverage.isFull() && result.mismatches().isEmpty();
  }

  private static long activations(Baseline.Entry entry, List<Result> results) {
    String ability = entry.ability();
    return ability == null
        ? 0
        : results.stream().mapToLong(result -> result.figures().of(ability).activations()).sum();
  }

  /** Whether the run could have shown the bug. If not, it may well be there still. */
  public boolean checked() {
    return reason == Reason.GONE;
  }

  /** Whether a renewed baseline still needs it. */
  boolean isKept() {
    return !checked() && reason != Reason.RULE_REMOVED;
  }

  public String sentence() {
    String ability = entry.ability();
    return "baseline entry %s %s (%s) ".formatted(entry.rule(), entry.subject(), entry.cause())
        + switch (reason) {
          case GONE ->
              "no longer fires"
                  + (ability == null
                      ? ""
                      : ": " + ability + " ran " + Words.count(activations, "time"));
          case RULE_REMOVED -> "is for a rule that the config no longer has";
          case NOT_EXERCISED -> "was not exercised: " + ability + " ran 0 times";
          case NOT_COVERED ->
              "did not fire"
                  + Words.after(" in ", ability)
                  + ", but its rule was not fully checked";
        };
  }
}
