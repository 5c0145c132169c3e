package gastrace.cli.command;

import gastrace.parsers.input.NamePattern;
import gastrace.parsers.load.Overrides;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Picks the log categories whose lines are shown beside the analysis. */
final class ContextOption {
  @Option(
      names = "--context",
      paramLabel = "CATEGORIES",
      split = ",",
      description =
          "Show these log categories' lines near each finding, such as LogMyGame,LogNet*.")
  private List<String> categories = new ArrayList<>();

  Overrides addTo(Overrides overrides) {
    return new Overrides(
        overrides.sides(),
        overrides.engine(),
        categories.stream().map(name -> new NamePattern(name.strip())).toList());
  }
}
