package gastrace.cli.command;

import gastrace.cli.gate.Gate;
import gastrace.cli.gate.Outcome;
import gastrace.cli.report.Format;
import gastrace.parsers.input.Sources;
import gastrace.parsers.load.Trace;
import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.Analysis;
import gastrace.rules.engine.Result;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Analyses, reports, and sets the exit code. */
@Command(
    name = "check",
    sortOptions = false,
    description = "Find prediction bugs, and fail if there are any.",
    footer = {
      "",
      "Exit codes: 0 passed, 1 found a bug, 2 could not run, 3 the input cannot show whether there is one."
    })
final class CheckCommand implements Callable<Integer> {
  private final Console console;

  @Mixin private final InputOptions inputs = new InputOptions();
  @Mixin private final RuleOptions rules = new RuleOptions();

  @Option(names = "--format", paramLabel = "FORMAT", description = "text, json or jsonl.")
  private Format format = Format.TEXT;

  @Mixin private final GateOptions terms = new GateOptions();

  CheckCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    Set<String> selected = rules.selected();
    Gate gate = terms.gate(rules.required());
    try (Sources sources = inputs.sources(console);
        Trace trace = new Trace(sources.list(), inputs.overrides());
        CheckRun run = new CheckRun(gate, format, console.colour())) {
      Result result =
          trace.read(
              lanes ->
                  new Analysis(Catalog.rules(selected), gate.config().settings(), run.restart())
                      .run(lanes));
      Outcome outcome = gate.judge(result, run.triage(), trace.tallies(), sources.notices());
      if (format != Format.TEXT) {
        outcome.problems().forEach(console::warn);
      }
      run.finish(outcome, console.out());
      return outcome.exitCode();
    }
  }
}
