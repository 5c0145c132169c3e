package gastrace.cli.gate;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.align.Scope;
import gastrace.parsers.event.Tally;
import gastrace.parsers.input.Sources;
import gastrace.parsers.load.Lane;
import gastrace.parsers.load.Trace;
import gastrace.parsers.model.Model;
import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.Analysis;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Observer;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The terms of a run: which rules run, and what fails it.
 *
 * @param required rules that the input must cover fully
 * @param strict whether a malformed line is an error
 */
public record Gate(
    FailOn failOn,
    Set<String> selected,
    Set<String> required,
    boolean strict,
    Config config,
    Baseline baseline) {
  public static final int COULD_NOT_RUN = 2;

  /** The least severity that fails a run. */
  public enum FailOn {
    ERROR,
    WARNING,
    NOTE,
    NEVER
  }

  /** A new triage, for one pass over the input. */
  public Triage triage() {
    return new Triage(config, baseline);
  }

  /** The selected rules, whose findings go through {@code triage} to the listener. */
  public Analysis analysis(Triage triage, Listener listener) {
    return new Analysis(
        config.rules().instances(selected),
        config.settings(),
        new Observer() {
          @Override
          public void onMatch(Model model) {
            listener.onMatch(model);
          }

          @Override
          public void onFinding(Finding finding) {
            Reported reported = triage.admit(finding);
            try {
              if (reported != null) {
                listener.occurrence(reported);
              }
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        });
  }

  /** Analyses and judges what {@code scopes} picks from the lanes of each pass. */
  public Outcome check(
      Sources sources, Trace trace, Function<List<Lane>, Scope> scopes, Listener listener) {
    return trace.read(
        lanes -> {
          Scope scope = scopes.apply(lanes);
          try {
            listener.restart();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          Triage triage = triage();
          Result result = analysis(triage, listener).run(scope);
          return judge(result, triage, trace.tallies(scope.lanes()), sources.notices());
        });
  }

  /** The final judgement, once every finding has gone through {@code triage}. */
  public Outcome judge(Result analysed, Triage triage, List<Tally> inputs, List<String> notices) {
    Result result = analysed.given(inputs);
    String doubt = doubt(result);
    List<Analysed> whole = List.of(new Analysed(result, triage));
    List<Budget.Spent> budgets =
        config.budgets().stream().map(budget -> budget.measure(whole)).toList();
    return new Outcome(
        this, result, triage, inputs, notices, budgets, Upkeep.of(this, whole), doubt);
  }

  /** With {@code never}, the verdict is still that of the default; only the exit code differs. */
  public boolean fails(Severity severity) {
    return severity.atLeast(
        failOn == FailOn.NEVER ? Severity.ERROR : Severity.valueOf(failOn.name()));
  }

  static List<String> coreRules() {
    return Catalog.infos().stream().filter(RuleInfo::isCore).map(RuleInfo::name).toList();
  }

  /** Why finding nothing would prove nothing; null if it would. */
  private @Nullable String doubt(Result result) {
    if (!result.mismatches().isEmpty()) {
      return "the inputs are from different matches";
    }
    List<String> core = coreRules().stream().filter(result.coverage()::containsKey).toList();
    Collection<String> deciding = core.isEmpty() ? result.coverage().keySet() : core;
    for (String rule : deciding) {
      if (result.damaged().containsKey(rule)) {
        return result.damaged().get(rule);
      }
    }
    for (String rule : required) {
      if (!requireNonNull(result.coverage().get(rule)).isFull()) {
        return rule + " is required, and the input does not fully cover it";
      }
    }
    for (Map.Entry<String, Coverage> rule : result.coverage().entrySet()) {
      if (rule.getKey().startsWith(RuleInfo.PROJECT_PREFIX)
          && rule.getValue().state() == Coverage.State.NONE) {
        return "the input cannot show whether "
            + rule.getKey()
            + " holds: "
            + rule.getValue().reason();
      }
    }
    boolean covered =
        deciding.stream().anyMatch(rule -> requireNonNull(result.coverage().get(rule)).isFull());
    return covered
        ? null
        : "the input shows too little to rule out "
            + (core.isEmpty() ? "the selected rules' bugs" : "prediction bugs");
  }
}
