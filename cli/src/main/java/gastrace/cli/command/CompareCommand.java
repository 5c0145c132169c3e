package gastrace.cli.command;

import gastrace.cli.compare.Build;
import gastrace.cli.compare.Comparison;
import gastrace.cli.compare.ComparisonFormat;
import gastrace.cli.compare.MatchSample;
import gastrace.cli.gate.Baseline;
import gastrace.cli.gate.Gate;
import gastrace.cli.report.Plain;
import gastrace.parsers.align.MatchList;
import gastrace.parsers.align.Scope;
import gastrace.parsers.input.Source;
import gastrace.parsers.input.Sources;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Analyses two builds' matches, and reports what changed. */
@Command(
    name = "compare",
    sortOptions = false,
    description = "Compare two builds: what is new, worse or fixed, beyond what chance explains.",
    footer = {
      "",
      "Exit codes: 0 passed, 1 something is new or worse, 2 could not run, 3 AFTER cannot show whether there is a bug."
    })
final class CompareCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(
      index = "0",
      paramLabel = "BEFORE",
      description = "The older build's matches: a file, folder, archive or quoted wildcard.")
  private String before = "";

  @Parameters(index = "1", paramLabel = "AFTER", description = "The newer build's.")
  private String after = "";

  @Mixin private final RuleOptions rules = new RuleOptions();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), json or markdown.")
  private ComparisonFormat format = ComparisonFormat.TEXT;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the report to this file, and only the summary to standard output.")
  private @Nullable Path output;

  @Option(
      names = "--fail-on",
      paramLabel = "LEVEL",
      description = "error (the default), warning, note or never. A worse measure is a warning.")
  private Gate.FailOn failOn = Gate.FailOn.ERROR;

  CompareCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    if (before.equals(Source.STDIN) && after.equals(Source.STDIN)) {
      throw new UsageException("only one of BEFORE and AFTER can be standard input");
    }
    boolean neverFails = failOn == Gate.FailOn.NEVER;
    Gate gate =
        rules.gate(neverFails ? Gate.FailOn.ERROR : failOn, false, Baseline.EMPTY, List.of());
    OutputFile file = OutputFile.unlessStandard(output);
    if (file != null) {
      List<String> used = new ArrayList<>(List.of(gate.config().path()));
      used.addAll(Sources.expand(before));
      used.addAll(Sources.expand(after));
      file.refuseToReplace(used);
    }
    Comparison comparison = new Comparison(analyse(before, gate), analyse(after, gate), gate);
    deliver(comparison, file);
    return neverFails ? 0 : comparison.verdict().exitCode();
  }

  private Build analyse(String input, Gate gate) {
    List<MatchSample> matches = new ArrayList<>();
    try (Sources sources = Sources.resolve(List.of(input), console.in());
        Trace trace = new Trace(sources.list(), Overrides.NONE)) {
      for (Scope scope : MatchList.eachAlone(trace)) {
        MatchSample sample = new MatchSample();
        sample.finish(gate.check(sources, trace, lanes -> scope, sample));
        matches.add(sample);
      }
    }
    return new Build(input, matches);
  }

  private void deliver(Comparison comparison, @Nullable OutputFile file) throws IOException {
    StringWriter report = new StringWriter();
    format.write(comparison, report);
    if (file != null) {
      file.write(report.toString());
    }
    if (file != null || format != ComparisonFormat.TEXT) {
      comparison.notices().forEach(console::warn);
    }
    String printed =
        file == null
            ? report.toString()
            : comparison.summary()
                + "\nThe report is in "
                + Plain.text(file.path().toString())
                + "\n";
    console.print(out -> out.write(printed));
  }
}
