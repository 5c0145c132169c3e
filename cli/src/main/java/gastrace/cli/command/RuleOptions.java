package gastrace.cli.command;

import gastrace.cli.gate.RuleSet;
import gastrace.rules.engine.RuleInfo;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** The options that choose rules. */
public final class RuleOptions {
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
      description = "Exit 3 unless the input fully covers these rules.")
  private List<String> require = new ArrayList<>();

  /** The names of the rules to run. */
  public Set<String> selected(RuleSet rules) {
    Set<String> selected = known(select, rules);
    if (select.isEmpty()) {
      rules.infos().stream()
          .filter(RuleInfo::onByDefault)
          .forEach(rule -> selected.add(rule.name()));
      selected.addAll(required(rules));
    }
    selected.removeAll(known(ignore, rules));
    for (String rule : required(rules)) {
      if (!selected.contains(rule)) {
        throw new UsageException(rule + " is required, and --select or --ignore leaves it out");
      }
    }
    if (selected.isEmpty()) {
      throw new UsageException("--select and --ignore leave no rule to run");
    }
    return selected;
  }

  public Set<String> required(RuleSet rules) {
    return known(require, rules);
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
