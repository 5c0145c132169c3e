package gastrace.cli.command;

import gastrace.cli.gate.Baseline;
import gastrace.cli.gate.Config;
import gastrace.cli.gate.Gate;
import gastrace.cli.gate.RuleSet;
import gastrace.cli.history.Recording;
import gastrace.cli.query.table.Layout;
import gastrace.parsers.input.Sources;
import java.util.List;
import java.util.Set;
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
  @Mixin private final ConfigOption config = new ConfigOption();

  Recording load(Sources sources, Recording.Progress progress) {
    return load(sources, List.of(), progress);
  }

  /** Runs {@code more} beside the selected rules. */
  Recording load(Sources sources, List<RuleSet.Added> more, Recording.Progress progress) {
    Config terms = config.load();
    Gate gate =
        new Gate(
            Gate.FailOn.ERROR,
            rules.required(terms.rules()),
            false,
            terms.withRules(more),
            Baseline.EMPTY);
    Set<String> selected = rules.selected(terms.rules());
    more.forEach(rule -> selected.add(rule.info().name()));
    return Recording.load(
        sources, context.addTo(inputs.overrides()), inputs.match(), selected, gate, progress);
  }
}
