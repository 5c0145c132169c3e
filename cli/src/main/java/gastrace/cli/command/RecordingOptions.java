package gastrace.cli.command;

import gastrace.cli.gate.Baseline;
import gastrace.cli.gate.Gate;
import gastrace.cli.history.Recording;
import gastrace.cli.query.table.Layout;
import gastrace.parsers.input.Sources;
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
  @Mixin private final ConfigOption config = new ConfigOption();

  Recording load(Sources sources, Recording.Progress progress) {
    Gate gate = new Gate(Gate.FailOn.ERROR, rules.required(), false, config.load(), Baseline.EMPTY);
    return Recording.load(
        sources, inputs.overrides(), inputs.match(), rules.selected(), gate, progress);
  }
}
