package gastrace.cli.command;

import gastrace.cli.gate.Baseline;
import gastrace.cli.gate.Gate;
import gastrace.cli.gate.RuleSet;
import gastrace.cli.history.Recording;
import gastrace.cli.query.table.Layout;
import gastrace.parsers.input.Sources;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that load a whole trace to answer questions about it. */
final class RecordingOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  Layout layout = Layout.TABLE;

  @Mixin final InputOptions inputs = new InputOptions();
  @Mixin private final RuleOptions rules = new RuleOptions();
  @Mixin private final ContextOption context = new ContextOption();

  /** Runs {@code more} beside the selected rules. */
  Recording load(Sources sources, List<RuleSet.Added> more, Recording.Progress progress) {
    Gate gate = rules.gate(Gate.FailOn.ERROR, false, Baseline.EMPTY, more);
    return Recording.load(
        sources, context.addTo(inputs.overrides()), inputs.match(), gate, progress);
  }
}
