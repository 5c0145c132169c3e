package gastrace.cli.gate;

import gastrace.rules.engine.FindingGroups;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Matches that were judged one by one.
 *
 * @param pooled the budgets that hold for all of them together
 */
public record Batch(List<Checked> matches, List<Budget.Spent> pooled, Upkeep upkeep) {
  /** Stands where a match's name would, for what concerns them all. */
  public static final String ALL_MATCHES = "all matches";

  private static final List<Integer> WORST_FIRST = List.of(2, 1, 3, 0);

  /**
   * One finding across the matches.
   *
   * @param group its occurrences in the match that has the worst of them
   * @param outcome of that match
   * @param matches the names of those that have it
   * @param sum its occurrences in all of them
   */
  public record Ranked(
      FindingGroups.Group group, Outcome outcome, List<String> matches, FindingGroups.Group sum) {
    public long count() {
      return sum.count();
    }

    /** Its first occurrence of the highest severity, among the new ones if there are any. */
    public Reported worst() {
      return outcome.triage().reported(group.worst());
    }

    public boolean fails() {
      return outcome.fails(group);
    }
  }

  /** A run of one match, for the formats that are the same for one as for many. */
  public static Batch of(Outcome outcome) {
    return new Batch(
        List.of(new Checked("", outcome.withoutUpkeep(), "")), List.of(), outcome.upkeep());
  }

  public static Batch of(List<Checked> matches) {
    List<Checked> parts = new ArrayList<>();
    List<Analysed> whole = new ArrayList<>();
    Gate gate = null;
    for (Checked match : matches) {
      Outcome outcome = match.outcome();
      parts.add(outcome == null ? match : new Checked(match.id(), outcome.asPart(), ""));
      if (outcome != null) {
        whole.add(new Analysed(outcome.result(), outcome.triage()));
        gate = outcome.gate();
      }
    }
    if (gate == null) {
      return new Batch(parts, List.of(), Upkeep.NONE);
    }
    List<Budget.Spent> pooled =
        gate.config().budgets().stream()
            .filter(Budget::pooled)
            .map(budget -> budget.measure(whole))
            .toList();
    return new Batch(parts, pooled, Upkeep.of(gate, whole));
  }

  public int exitCode() {
    boolean overspent =
        !overBudget().isEmpty() && outcomes().get(0).gate().failOn() != Gate.FailOn.NEVER;
    return Stream.concat(
            matches.stream().map(Checked::exitCode),
            Stream.of((overspent ? Outcome.Verdict.FAIL : Outcome.Verdict.PASS).exitCode()))
        .min(Comparator.comparingInt(WORST_FIRST::indexOf))
        .orElseThrow();
  }

  /** The pooled budgets that are exceeded. */
  public List<Budget.Spent> overBudget() {
    return pooled.stream().filter(budget -> budget.state() == Budget.State.OVER).toList();
  }

  /** The sentence of a pooled budget. */
  public static String named(Budget.Spent budget) {
    return ALL_MATCHES + ": " + budget.sentence();
  }

  /** The baseline's entries that fired in no match. */
  public List<StaleEntry> stale() {
    return upkeep.stale();
  }

  /** Every finding in each ability that has it, as a baseline would list it. */
  public Set<Baseline.Entry> found() {
    Set<Baseline.Entry> found = new HashSet<>();
    outcomes().forEach(outcome -> found.addAll(outcome.triage().found()));
    return found;
  }

  public List<Outcome> outcomes() {
    return matches.stream().map(Checked::outcome).filter(Objects::nonNull).toList();
  }

  /** Every finding: those in the most matches first, then the most serious. */
  public List<Ranked> ranking() {
    Map<List<String>, Ranked> found = new LinkedHashMap<>();
    for (Checked match : matches) {
      Outcome outcome = match.outcome();
      if (outcome == null) {
        continue;
      }
      for (FindingGroups.Group group : outcome.groups()) {
        found.merge(
            group.worst().identity(),
            new Ranked(group, outcome, new ArrayList<>(List.of(match.name())), group),
            Batch::joined);
      }
    }
    return found.values().stream()
        .sorted(
            Comparator.comparingInt((Ranked each) -> each.matches().size())
                .thenComparing(each -> each.worst().finding().severity())
                .thenComparingLong(Ranked::count)
                .reversed())
        .toList();
  }

  /** Every finding: what is new first, and then the most serious. */
  public List<Ranked> newFirst() {
    return ranking().stream()
        .sorted(
            Comparator.comparing((Ranked each) -> !each.worst().baselined())
                .thenComparing(each -> each.worst().finding().severity())
                .reversed())
        .toList();
  }

  private static Ranked joined(Ranked first, Ranked next) {
    first.matches().addAll(next.matches());
    boolean keep =
        first.worst().baselined() == next.worst().baselined()
            ? first.worst().finding().severity().atLeast(next.worst().finding().severity())
            : next.worst().baselined();
    Ranked kept = keep ? first : next;
    return new Ranked(
        kept.group(),
        kept.outcome(),
        first.matches(),
        kept.sum().plus((keep ? next : first).sum()));
  }

  /** A sentence for each match that could not be judged, and for all that was skipped. */
  public List<String> problems() {
    List<String> all = new ArrayList<>();
    for (Checked match : matches) {
      Outcome outcome = match.outcome();
      if (outcome == null) {
        all.add(match.named(match.failure()));
      } else {
        outcome.problems().forEach(problem -> all.add(match.named(problem)));
        outcome.objections().forEach(objection -> all.add(match.named(objection)));
      }
    }
    all.addAll(problemsOfAll());
    return all;
  }

  /** The part of that which is about no one match. */
  public List<String> problemsOfAll() {
    List<String> all = new ArrayList<>();
    pooled.stream()
        .filter(budget -> budget.state() != Budget.State.WITHIN)
        .forEach(budget -> all.add(named(budget)));
    all.addAll(upkeep.sentences());
    return all;
  }

  /** The part of that which no match's own report says. */
  public List<String> problemsOutsideOutcomes() {
    return new Batch(
            matches.stream().filter(match -> match.outcome() == null).toList(), pooled, upkeep)
        .problems();
  }
}
