package gastrace.cli.command;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Gate;
import gastrace.cli.gate.Outcome;
import gastrace.parsers.align.MatchChoice;
import gastrace.parsers.input.Sources;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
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

  @Mixin private final ContextOption context = new ContextOption();
  @Mixin private final ReportOptions output = new ReportOptions();

  @Mixin private final GateOptions terms = new GateOptions();

  @Option(
      names = "--each",
      description = "Check each folder or archive as its own match, and rank the findings.")
  private boolean each;

  @Option(
      names = "--follow",
      description =
          "Keep reading a pipe, growing files or a folder, and print each finding once it is decided.")
  private boolean follow;

  CheckCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    Gate gate = terms.gate(rules);

    protectInputs(gate);
    MatchChoice choice = inputs.match();
    boolean all = choice instanceof MatchChoice.All;
    if (follow && !(choice instanceof MatchChoice.Unstated)) {
      throw new UsageException("--follow watches the match in play, so not with --match");
    } else if (each && all) {
      throw new UsageException("--match all already judges each match alone, so leave out --each");

    } else if (follow && each) {
      throw new UsageException("--follow watches one match, so not with --each");
    } else if (follow) {
      return new FollowRun(console, gate, output)
          .run(inputs.arguments(), context.addTo(inputs.overrides()), terms);
    }
    return terms.conclude(gate, check(gate), console);
  }

  private void protectInputs(Gate gate) throws IOException {
    if (output.files().isEmpty() && terms.files().isEmpty()) {
      return;
    }
    List<String> used = new ArrayList<>(List.of(gate.config().path()));
    inputs.arguments().forEach(argument -> used.addAll(Sources.expand(argument)));
    terms.protect(used);
    used.addAll(terms.files());
    for (OutputFile file : output.files()) {
      file.refuseToReplace(used);
      used.add(file.path().toString());
    }
  }

  private Batch check(Gate gate) throws IOException {
    Overrides overrides = context.addTo(inputs.overrides());
    EachMatch many = new EachMatch(gate, overrides, output, console);
    if (each && !overrides.sides().isEmpty()) {
      throw new UsageException(
          "--client and --server name the files of one match, so not with --each");
    } else if (each) {
      return many.check(MatchNames.of(inputs.arguments(), console::warn), inputs.match());
    }
    try (Sources sources = inputs.sources(console)) {
      return inputs.match() instanceof MatchChoice.All
          ? many.check(sources)
          : checkOne(gate, sources, overrides);
    }
  }

  private Batch checkOne(Gate gate, Sources sources, Overrides overrides) throws IOException {
    try (Trace trace = new Trace(sources.list(), overrides);
        SpooledReports reports = new SpooledReports(output.destinations(console))) {
      Outcome outcome = gate.check(sources, trace, inputs.match()::scope, reports);
      reports.finish(outcome);
      Batch batch = Batch.of(outcome);
      output.deliver(reports.read(), batch, text -> text.summary(outcome), console);
      return batch;
    }
  }
}
