package gastrace.cli.gate;

import gastrace.parsers.event.Labelled;
import gastrace.parsers.event.Tally;
import gastrace.rules.engine.Confidence;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a report says, apart from each occurrence.
 *
 * @param leftOut a sentence for each file that was not read
 * @param doubt why the input cannot prove the absence of bugs; null if it can
 */
public record Outcome(
    Gate gate,
    Result result,
    Triage triage,
    List<Tally> inputs,
    List<String> leftOut,
    List<Budget.Spent> budgets,
    Upkeep upkeep,
    @Nullable String doubt) {
  /** What a run concludes. */
  public enum Verdict implements Labelled {
    PASS(0),
    FAIL(1),
    INCONCLUSIVE(3);

    private final int exitCode;

    Verdict(int exitCode) {
      this.exitCode = exitCode;
    }

    public int exitCode() {
      return exitCode;
    }
  }

  public Verdict verdict() {
    boolean failed =
        !overBudget().isEmpty()
            || Stream.of(Severity.values())
                .anyMatch(severity -> triage.fresh(severity) > 0 && gate.fails(severity));
    return failed ? Verdict.FAIL : doubt != null ? Verdict.INCONCLUSIVE : Verdict.PASS;
  }

  public int exitCode() {
    return breaksStrictness()
        ? Gate.COULD_NOT_RUN
        : gate.failOn() == Gate.FailOn.NEVER ? 0 : verdict().exitCode();
  }

  private boolean breaksStrictness() {
    return gate.strict() && inputs.stream().anyMatch(input -> input.malformed() > 0);
  }

  /** The findings that the baseline does not cover, worst first, and then those that it does. */
  public List<FindingGroups.Group> groups() {
    return triage.groups();
  }

  public boolean isBaselined(FindingGroups.Group group) {
    return gate.baseline().covers(group.worst());
  }

  /** Whether this finding is a reason for the verdict {@code fail}. */
  public boolean fails(FindingGroups.Group group) {
    return gate.fails(group.worst().severity()) && !isBaselined(group);
  }

  /** The identities of the new core findings that are no more than suspected. */
  public List<List<String>> suspectedBugs() {
    List<String> core = Gate.coreRules();
    return groups().stream()
        .filter(group -> !isBaselined(group))
        .map(FindingGroups.Group::worst)
        .filter(worst -> core.contains(worst.rule()) && worst.severity() != Severity.NOTE)
        .filter(worst -> worst.confidence() == Confidence.SUSPECTED)
        .map(Finding::identity)
        .toList();
  }

  public List<Budget.Spent> overBudget() {
    return budgets.stream().filter(budget -> budget.state() == Budget.State.OVER).toList();
  }

  /** Why the input itself keeps the run from passing; null if it does not. */
  public @Nullable String inputFault() {
    return breaksStrictness()
        ? "--strict allows no malformed line"
        : verdict() == Verdict.INCONCLUSIVE ? "inconclusive: " + doubt : null;
  }

  /** A sentence for each reason not to pass that is not a finding. */
  public List<String> objections() {
    List<String> all = new ArrayList<>();
    overBudget().forEach(budget -> all.add(budget.sentence()));
    String fault = inputFault();
    if (fault != null) {
      all.add(fault);
    }
    return all;
  }

  /** Without what only a whole run can tell, which its {@link Batch} holds. */
  Outcome withoutUpkeep() {
    return keeping(budgets);
  }

  /** As one match of many, which answers for no pooled budget either. */
  public Outcome asPart() {
    return keeping(budgets.stream().filter(spent -> !spent.budget().pooled()).toList());
  }

  private Outcome keeping(List<Budget.Spent> kept) {

    return new Outcome(gate, result, triage, inputs, leftOut, kept, Upkeep.NONE, doubt);
  }

  /** A sentence for everything that was skipped, assumed or kept apart. */
  public List<String> problems() {
    List<String> all = new ArrayList<>(result.mismatches());
    all.addAll(problems(inputs, leftOut));
    all.addAll(result.notices());
    for (Config.Exemption exemption : gate.config().exemptions()) {
      long count = triage.exempted(exemption);
      if (count > 0) {
        all.add(
            gate.config().path()
                + " exempts "
                + Words.count(count, "occurrence")
                + " of "
                + exemption.selector().describe()
                + ": "
                + exemption.why());
      }
    }
    budgets.stream()
        .filter(budget -> budget.state() == Budget.State.UNMEASURED)
        .forEach(budget -> all.add(budget.sentence()));
    all.addAll(upkeep.sentences());
    return all;
  }

  /** The part of that which is known without an analysis. */
  public static List<String> problems(List<Tally> inputs, List<String> leftOut) {
    List<String> all = new ArrayList<>(leftOut);
    for (Tally input : inputs) {
      all.addAll(input.reasonsNotToPass());
      all.addAll(input.notices());
      describe(all, input, input.malformed(), input.malformedSamples(), "malformed line");
      describe(all, input, input.unrecognised(), input.unrecognisedSamples(), "unrecognised line");
    }
    return all;
  }

  private static void describe(
      List<String> all, Tally input, long count, List<Tally.Problem> samples, String noun) {
    List<Tally.Problem> shown = samples.subList(0, Math.min(3, samples.size()));
    shown.forEach(problem -> all.add(problem + "; the line was skipped"));
    if (count > shown.size()) {
      all.add(input.path() + ": " + Words.count(count, noun) + " in all");
    }
  }
}
