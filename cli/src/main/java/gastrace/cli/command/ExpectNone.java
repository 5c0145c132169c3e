package gastrace.cli.command;

import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.RuleSet;
import gastrace.cli.history.Recording;
import gastrace.cli.project.QueryProbe;
import gastrace.cli.query.Interpreter;
import gastrace.cli.query.Listing;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import java.util.ArrayList;
import java.util.List;

/** Judges the answers of {@code query --expect-none}. */
final class ExpectNone {
  private static final String FINDINGS = "findings";

  private final List<String> commands;
  private final List<RuleSet.Added> probes = new ArrayList<>();
  private boolean asksFindings;

  ExpectNone(List<String> typed) {
    commands = typed.stream().filter(Interpreter::asks).toList();
    if (commands.isEmpty()) {
      throw new UsageException("--expect-none needs a command");
    }
    for (String command : commands) {
      Listing listing = Listing.of(command);
      if (listing.verb().equals(FINDINGS)) {
        asksFindings = true;
      } else {
        probes.add(QueryProbe.of('"' + command + '"', listing));
      }
    }
  }

  /** The rules to run beside the selected ones. */
  List<RuleSet.Added> probes() {
    return probes;
  }

  int exitCode(Recording recording, Interpreter interpreter, Console console) {
    List<String> answered = commands.stream().filter(interpreter::givesRows).toList();
    answered.forEach(command -> console.warn("expected no row from \"" + command + '"'));
    if (!answered.isEmpty()) {
      return Outcome.Verdict.FAIL.exitCode();
    }
    List<String> doubts = doubts(recording.outcome());
    doubts.forEach(doubt -> console.warn("inconclusive: " + doubt));
    return (doubts.isEmpty() ? Outcome.Verdict.PASS : Outcome.Verdict.INCONCLUSIVE).exitCode();
  }

  private List<String> doubts(Outcome outcome) {
    List<String> doubts = new ArrayList<>(outcome.result().mismatches());
    if (asksFindings && outcome.doubt() != null) {
      doubts.add(outcome.doubt());
    }
    outcome
        .result()
        .coverage()
        .forEach(
            (rule, coverage) -> {
              if (!coverage.isFull() && (isProbe(rule) || asksAbout(rule))) {
                doubts.add("the input cannot answer " + rule + ": " + coverage.reason());
              }
            });
    return doubts;
  }

  private boolean isProbe(String rule) {
    return probes.stream().anyMatch(probe -> probe.info().name().equals(rule));
  }

  /** Whether a {@code findings} command names the rule. */
  private boolean asksAbout(String rule) {
    Columns onlyRule = Columns.of(List.of("rule"));
    return commands.stream()
        .map(Listing::of)
        .filter(listing -> listing.verb().equals(FINDINGS))
        .flatMap(listing -> listing.filters().stream())
        .filter(filter -> filter.column().equals("rule") && !filter.operator().equals("!="))
        .anyMatch(filter -> filter.on(onlyRule).test(Row.of(rule)));
  }
}
