package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Gate;
import gastrace.cli.gate.Outcome;
import gastrace.rules.engine.Words;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The last line of a text report. */
record VerdictLine(Outcome.Verdict verdict, String sentence) {
  static VerdictLine of(Outcome outcome) {
    String suspected = suspected(outcome.suspectedBugs().size());
    if (outcome.exitCode() == Gate.COULD_NOT_RUN) {
      return new VerdictLine(Outcome.Verdict.FAIL, outcome.inputFault() + "." + suspected);
    }
    String why =
        switch (outcome.verdict()) {
          case PASS -> "nothing that was checked fails the run";
          case INCONCLUSIVE -> outcome.doubt();
          case FAIL -> failures(outcome);
        };
    return new VerdictLine(outcome.verdict(), why + "." + suspected);
  }

  /** The verdict is the worst of the matches', and one that could not be read is a failure. */
  static VerdictLine of(Batch batch) {
    Map<String, Integer> states = new TreeMap<>();
    batch.matches().forEach(match -> states.merge(match.state(), 1, Integer::sum));
    StringJoiner counts =
        new StringJoiner(", ", Words.count(batch.matches().size(), "match") + ": ", "");
    states.forEach((state, count) -> counts.add(count + " " + state));
    List<Outcome.Verdict> verdicts =
        batch.outcomes().stream().map(outcome -> of(outcome).verdict()).toList();
    Outcome.Verdict worst = Outcome.Verdict.PASS;
    int budgets = batch.overBudget().size();
    if (budgets > 0
        || verdicts.size() < batch.matches().size()
        || verdicts.contains(Outcome.Verdict.FAIL)) {
      worst = Outcome.Verdict.FAIL;
    } else if (verdicts.contains(Outcome.Verdict.INCONCLUSIVE)) {
      worst = Outcome.Verdict.INCONCLUSIVE;
    }
    long suspected =
        batch.outcomes().stream()
            .flatMap(outcome -> outcome.suspectedBugs().stream())
            .distinct()
            .count();
    String pooled = budgets > 0 ? "; together they exceed " + Words.count(budgets, "budget") : "";
    return new VerdictLine(worst, counts + pooled + "." + suspected(suspected));
  }

  private static String failures(Outcome outcome) {
    long findings = outcome.groups().stream().filter(outcome::fails).count();
    int budgets = outcome.overBudget().size();
    return (findings > 0 ? Words.count(findings, "finding") + " to fix" : "")
        + (findings > 0 && budgets > 0 ? ", and " : "")
        + (budgets > 0 ? Words.count(budgets, "budget") + " exceeded" : "");
  }

  private static String suspected(long bugs) {
    return bugs == 0
        ? ""
        : " The input suggests "
            + Words.count(bugs, "bug")
            + " that it cannot confirm, marked \"suspected\".";
  }
}
