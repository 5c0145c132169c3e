package gastrace.cli.compare;

import gastrace.cli.gate.Gate;
import gastrace.cli.gate.Outcome;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every difference between two builds, judged together. */
public final class Comparison {
  // The risks of a false alarm add up to 1 in 20. Errors have their own, so that a game with many
  // abilities needs no more occurrences to prove a bug.
  private static final double RISK_FOR_ERRORS = 0.03;
  private static final double RISK_FOR_TOTALS = 0.01;
  private static final double RISK_FOR_THE_REST = 0.01;

  private final Build before;
  private final Build after;
  private final Gate gate;
  private final List<FindingChange> findings = new ArrayList<>();
  private final List<MeasureChange> measures = new ArrayList<>();

  public Comparison(Build before, Build after, Gate gate) {
    this.before = before;
    this.after = after;
    this.gate = gate;
    Map<Identity, Finding> examples = before.findings();
    examples.putAll(after.findings());
    List<FindingPair> errors = new ArrayList<>();
    List<FindingPair> lesser = new ArrayList<>();
    for (Finding example : examples.values()) {
      (example.severity() == Severity.ERROR ? errors : lesser)
          .add(FindingPair.of(example, before, after));
    }
    List<Measure.Pair> totals = measured(null);
    List<Measure.Pair> byAbility =
        abilities().stream().flatMap(ability -> measured(ability).stream()).toList();

    judgeTogether(RISK_FOR_ERRORS, errors, List.of());
    judgeTogether(RISK_FOR_TOTALS, List.of(), totals);
    judgeTogether(RISK_FOR_THE_REST, lesser, byAbility);
    findings.sort(
        Comparator.comparing(FindingChange::change)
            .thenComparing(each -> each.example().severity(), Comparator.reverseOrder())
            .thenComparingLong(each -> -each.before().count() - each.after().count())
            .thenComparing(FindingChange::title));
  }

  private Set<String> abilities() {
    Set<String> names = new TreeSet<>();
    Stream.concat(before.matches().stream(), after.matches().stream())
        .forEach(match -> names.addAll(match.outcome().result().figures().byAbility().keySet()));
    return names;
  }

  private List<Measure.Pair> measured(@Nullable String ability) {
    return Stream.of(Measure.values())
        .map(measure -> measure.pair(ability, before, after))
        .filter(pair -> pair.before().samples() + pair.after().samples() > 0)
        .toList();
  }

  private void judgeTogether(double risk, List<FindingPair> found, List<Measure.Pair> measured) {
    List<Difference> family = new ArrayList<>();
    found.forEach(pair -> family.add(pair.difference()));
    measured.forEach(pair -> family.add(pair.difference()));
    Levels levels = Levels.sharing(risk, family);
    found.forEach(pair -> findings.add(pair.judge(levels)));
    for (Measure.Pair pair : measured) {
      Levels.Ruling ruling = levels.judge(pair.difference());
      measures.add(new MeasureChange(pair, ruling.change(), ruling.tooFew()));
    }
  }

  Build before() {
    return before;
  }

  Build after() {
    return after;
  }

  /** Regressions first, and the most serious first among equals. */
  List<FindingChange> findings() {
    return findings;
  }

  /** Those of all abilities together, and then each ability's. */
  List<MeasureChange> measures() {
    return measures;
  }

  public Outcome.Verdict verdict() {
    boolean regressed =
        findings.stream()
                .anyMatch(
                    each -> each.change().isRegression() && gate.fails(each.example().severity()))
            || (gate.fails(Severity.WARNING)
                && measures.stream().anyMatch(each -> each.change().isRegression()));
    int otherwise = after.withoutFindings().exitCode();
    return regressed || otherwise == Outcome.Verdict.FAIL.exitCode()
        ? Outcome.Verdict.FAIL
        : otherwise == 0 ? Outcome.Verdict.PASS : Outcome.Verdict.INCONCLUSIVE;
  }

  /** A sentence for all that was skipped or assumed, and for each doubt about an input. */
  public List<String> notices() {
    return Stream.concat(
            before.notices().stream().map(notice -> "BEFORE: " + notice),
            after.notices().stream().map(notice -> "AFTER: " + notice))
        .distinct()
        .toList();
  }

  /** One line, with nothing from the trace in it. */
  public String summary() {
    StringJoiner found = new StringJoiner(", ").setEmptyValue("none");
    StringJoiner measured = new StringJoiner(", ").setEmptyValue("none");
    for (Change change : Change.values()) {
      tally(found, change, findings.stream().filter(each -> each.change() == change).count());
      tally(measured, change, measures.stream().filter(each -> each.change() == change).count());
    }
    long unproven =
        findings.stream()
            .filter(each -> each.change() == Change.SAME && each.before().count() == 0)
            .filter(each -> gate.fails(each.example().severity()))
            .count();
    return "Findings: "
        + found
        + ". Measures: "
        + measured
        + ". Verdict: "
        + verdict().label()
        + "."
        + (unproven == 0
            ? ""
            : " Only AFTER has "
                + Words.count(unproven, "finding")
                + " too rare to call new; gastrace check shows the evidence.");
  }

  private static void tally(StringJoiner parts, Change change, long count) {
    if (count > 0) {
      parts.add(count + " " + change.words());
    }
  }
}
