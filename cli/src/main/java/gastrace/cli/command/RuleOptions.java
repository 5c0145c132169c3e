package gastrace.cli.command;

import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.RuleInfo;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** The options that choose rules. */
public final class RuleOptions {
  private static final String ALL = "all";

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
  public Set<String> selected() {
    Set<String> selected = known(select);
    if (select.isEmpty()) {
      Catalog.infos().stream()
          .filter(RuleInfo::onByDefault)
          .forEach(rule -> selected.add(rule.name()));
      selected.addAll(required());
    }
    selected.removeAll(known(ignore));
    for (String rule : required()) {
      if (!selected.contains(rule)) {
        throw new UsageException(rule + " is required, and --select or --ignore leaves it out");
      }
    }
    if (selected.isEmpty()) {
      throw new UsageException("--select and --ignore leave no rule to run");
    }
    return selected;
  }

  public Set<String> required() {
    return known(require);
  }

  private static Set<String> known(List<String> typed) {
    Set<String> rules = new LinkedHashSet<>();
    List<String> names =
        typed.isEmpty() ? List.of() : Catalog.infos().stream().map(RuleInfo::name).toList();
    for (String each : typed) {
      String name = each.strip();
      if (!name.equals(ALL) && !names.contains(name)) {
        throw UsageException.unknown("rule", name, names);
      }
      rules.addAll(name.equals(ALL) ? names : List.of(name));
    }
    return rules;
  }
}
