package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Budget;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Outcome;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.RuleInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * A match as a CI system's test tab shows it: a case for each rule and budget, and one for the
 * input if that is at fault.
 */
record TestCase(String name, State state, String message, String details) {
  /** How a case ended. */
  enum State {
    PASSED,
    FAILED,
    SKIPPED,
    /** The input was not fit to judge. */
    ERROR
  }

  private static final String INPUT = "input";

  /** The cases of one match, or the pooled budgets. {@code notes} are what was skipped. */
  record Suite(String name, List<TestCase> cases, List<String> notes) {}

  static List<Suite> suites(Batch batch) {
    List<Suite> suites = new ArrayList<>();
    for (Checked match : batch.matches()) {
      List<String> notes =
          new ArrayList<>(match.outcome() == null ? List.of() : match.outcome().problems());
      if (suites.isEmpty()) {
        notes.addAll(batch.upkeep().sentences());
      }
      suites.add(
          new Suite(
              match.name().isEmpty() ? "gastrace" : Plain.text(match.name()), of(match), notes));
    }
    if (!batch.pooled().isEmpty()) {
      suites.add(
          new Suite(
              Batch.ALL_MATCHES, batch.pooled().stream().map(TestCase::of).toList(), List.of()));
    }
    return suites;
  }

  private static TestCase of(Budget.Spent budget) {
    State state =
        switch (budget.state()) {
          case WITHIN -> State.PASSED;
          case OVER -> State.FAILED;
          case UNMEASURED -> State.SKIPPED;
        };
    return new TestCase(
        "budget: " + Plain.text(budget.name()), state, Plain.text(budget.message()), "");
  }

  private static List<TestCase> of(Checked match) {
    Outcome outcome = match.outcome();
    if (outcome == null) {
      return List.of(new TestCase(INPUT, State.ERROR, Plain.text(match.failure()), ""));
    }
    List<TestCase> cases = new ArrayList<>();
    List<FindingGroups.Group> groups = outcome.groups();
    for (RuleInfo rule : outcome.gate().config().rules().infos()) {
      cases.add(
          ofRule(
              rule.name(),
              groups.stream().filter(group -> group.worst().rule().equals(rule.name())).toList(),
              outcome));
    }
    outcome.budgets().forEach(budget -> cases.add(of(budget)));
    String fault = outcome.inputFault();
    if (fault != null) {
      cases.add(new TestCase(INPUT, State.ERROR, Plain.text(fault), ""));
    }
    return cases;
  }

  private static TestCase ofRule(String rule, List<FindingGroups.Group> groups, Outcome outcome) {
    Coverage coverage =
        outcome.result().coverage().getOrDefault(rule, Coverage.none("not selected"));
    if (groups.isEmpty() && coverage.state() == Coverage.State.NONE) {
      return new TestCase(rule, State.SKIPPED, Plain.text(coverage.reason()), "");
    }
    StringJoiner details = new StringJoiner("\n\n");
    groups.forEach(
        group ->
            details.add(group.worst().severity().label() + ": " + Prose.details(group, outcome)));
    if (!coverage.isFull()) {
      details.add("Partly checked: " + Plain.text(coverage.reason()));
    }
    List<FindingGroups.Group> failing = groups.stream().filter(outcome::fails).toList();
    return failing.isEmpty()
        ? new TestCase(rule, State.PASSED, "", details.toString())
        : new TestCase(
            rule,
            State.FAILED,
            Prose.headline(failing.get(0))
                + (failing.size() > 1 ? ", and " + (failing.size() - 1) + " more" : ""),
            details.toString());
  }
}
