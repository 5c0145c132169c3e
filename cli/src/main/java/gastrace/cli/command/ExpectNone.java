package gastrace.cli.command;

import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.RuleSet;
import gastrace.cli.history.Recording;
import gastrace.cli.project.QueryProbe;
import gastrace.cli.query.Interpreter;
import gastrace.cli.query.Listing;
import gastrace.cli.query.answer.GameLineList;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.QueryException;
import gastrace.cli.query.table.Row;
import gastrace.rules.engine.Coverage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Judges the answers of {@code query --expect-none}. */
final class ExpectNone {
  private final List<String> commands;
  private final List<RuleSet.Added> probes = new ArrayList<>();
  private final List<Listing> findingLists = new ArrayList<>();
  private boolean asksLines;

  ExpectNone(List<String> typed) {
    commands = typed.stream().filter(Interpreter::asks).toList();
    if (commands.isEmpty()) {
      throw new UsageException("--expect-none needs a command");
    }
    for (String command : commands) {
      Listing listing = Listing.of(command);
      if (listing.verb().equals("findings")) {
        findingLists.add(listing);
      } else if (listing.verb().equals("grep")) {
        asksLines = true;
      } else {
        probes.add(QueryProbe.of(probeName(command), listing));
      }
    }
  }

  /** The rules to run beside the selected ones. */
  List<RuleSet.Added> probes() {
    return probes;
  }

  private static String probeName(String command) {
    return '"' + command + '"';
  }

  /** Runs the commands, and gives the exit code. */
  int run(Recording recording, Interpreter interpreter, Interpreter.Output output, Console console)
      throws IOException {
    Map<String, Coverage> coverage = recording.outcome().result().coverage();
    List<String> answered = new ArrayList<>();
    for (String command : commands) {
      try {
        interpreter.run(command, output);
        if (interpreter.givesRows(command)) {
          answered.add(command);
        }
      } catch (QueryException.Unnamed e) {
        // Only an input that would have shown the name proves it wrong.
        if (coverage.getOrDefault(probeName(command), Coverage.FULL).isFull()) {
          throw e;
        }
      }
    }
    answered.forEach(command -> console.warn("expected no row from \"" + command + '"'));
    if (!answered.isEmpty()) {
      return Outcome.Verdict.FAIL.exitCode();
    }
    List<String> doubts = doubts(recording.outcome());
    if (asksLines) {
      Stream.ofNullable(GameLineList.unsearched(recording)).forEach(doubts::add);
    }
    doubts.forEach(doubt -> console.warn("inconclusive: " + doubt));
    return (doubts.isEmpty() ? Outcome.Verdict.PASS : Outcome.Verdict.INCONCLUSIVE).exitCode();
  }

  private List<String> doubts(Outcome outcome) {
    List<String> doubts = new ArrayList<>(outcome.result().mismatches());
    if (!findingLists.isEmpty() && outcome.doubt() != null) {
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
    return findingLists.stream()
        .flatMap(listing -> listing.filters().stream())
        .filter(filter -> filter.column().equals("rule") && !filter.operator().equals("!="))
        .anyMatch(filter -> filter.on(onlyRule).test(Row.of(rule)));
  }
}
