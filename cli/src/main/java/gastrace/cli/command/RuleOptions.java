package gastrace.cli.command;

import gastrace.cli.gate.Baseline;
import gastrace.cli.gate.Config;
import gastrace.cli.gate.Gate;
import gastrace.cli.gate.RuleSet;
import gastrace.rules.engine.RuleInfo;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose rules, and the config that they run by. */
final class RuleOptions {
  private static final String ALL = "all";
  private static final String ALL_OWN = RuleInfo.PROJECT_PREFIX + "*";

  @Option(
      names = "--select",
      split = ",",
      paramLabel = "RULES",
      description = "Run only these rules. 'all' includes those that are off by default.")
  private List<String> select = new ArrayList<>();

  @Option(
      names = "--ignore",
      split = ",",
      paramLabel = "RULES",
      description = "Do not run these rules.")
  private List<String> ignore = new ArrayList<>();

  @Option(
      names = "--require",
      split = ",",
      paramLabel = "RULES",
      description = "Exit 3 if the input lacks something that these rules need.")
  private List<String> require = new ArrayList<>();

  @Mixin private final ConfigOption config = new ConfigOption();

  /** For a command that only reports. */
  Gate gate() {
    return gate(Gate.FailOn.ERROR, false, Baseline.EMPTY, List.of());
  }

  /** Runs {@code more} beside the selected rules. */
  Gate gate(Gate.FailOn failOn, boolean strict, Baseline baseline, List<RuleSet.Added> more) {
    Config terms = config.load();
    Set<String> required = known(require, terms.rules());
    Set<String> selected = selected(terms.rules(), required);
    more.forEach(rule -> selected.add(rule.info().name()));
    return new Gate(failOn, selected, required, strict, terms.withRules(more), baseline);
  }

  private Set<String> selected(RuleSet rules, Set<String> required) {
    Set<String> selected = known(select, rules);
    if (select.isEmpty()) {
      rules.infos().stream()
          .filter(RuleInfo::onByDefault)
          .forEach(rule -> selected.add(rule.name()));
      selected.addAll(required);
    }
    selected.removeAll(known(ignore, rules));
    for (String rule : required) {
      if (!selected.contains(rule)) {
        throw new UsageException(rule + " is required, and --select or --ignore leaves it out");
      }
    }
    if (selected.isEmpty()) {
      throw new UsageException("--select and --ignore leave no rule to run");
    }
    return selected;
  }

  private static Set<String> known(List<String> typed, RuleSet rules) {
    Set<String> chosen = new LinkedHashSet<>();
    List<String> names = typed.isEmpty() ? List.of() : rules.names();
    for (String each : typed) {
      String name = each.strip();
      List<String> meant =
          names.stream()
              .filter(
                  rule ->
                      name.equals(ALL)
                          || name.equals(rule)
                          || (name.equals(ALL_OWN) && rule.startsWith(RuleInfo.PROJECT_PREFIX)))
              .toList();
      if (meant.isEmpty()) {
        throw UsageException.unknown("rule", name, names);
      }
      chosen.addAll(meant);
    }
    return chosen;
  }
}
