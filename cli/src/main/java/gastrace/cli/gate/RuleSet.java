package gastrace.cli.gate;

import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.RulePages;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules that a run can choose from: the catalog's, and then a project's own. */
public record RuleSet(List<Added> added) {
  public static final RuleSet BUILT_IN = new RuleSet(List.of());

  /**
   * A rule from outside the catalog.
   *
   * @param page in Markdown
   * @param instances makes a new one for each analysis
   */
  public record Added(RuleInfo info, String page, Supplier<Rule> instances) {}

  public RuleSet with(List<Added> more) {
    return new RuleSet(Stream.concat(added.stream(), more.stream()).toList());
  }

  public List<RuleInfo> infos() {
    return Stream.concat(Catalog.infos().stream(), added.stream().map(Added::info)).toList();
  }

  public List<String> names() {
    return infos().stream().map(RuleInfo::name).toList();
  }

  /** New instances of the rules with these names. */
  public List<Rule> instances(Set<String> names) {
    List<Rule> rules = new ArrayList<>(Catalog.rules(names));
    for (Added rule : added) {
      if (names.contains(rule.info().name())) {
        rules.add(rule.instances().get());
      }
    }
    return rules;
  }

  /** In Markdown. */
  public String page(RuleInfo rule) {
    return added.stream()
        .filter(each -> each.info().name().equals(rule.name()))
        .map(Added::page)
        .findFirst()
        .orElseGet(() -> RulePages.of(rule));
  }

  /** As {@code explain} prints it; null if no rule has the name. */
  public @Nullable String page(String name) {
    return infos().stream()
        .filter(rule -> rule.name().equals(name))
        .findFirst()
        .map(this::page)
        .map(RulePages::forTerminal)
        .orElse(null);
  }

  /** A line for each rule, as {@code explain} prints it. */
  public List<String> list() {
    return infos().stream()
        .map(
            rule ->
                String.format(
                    Locale.ROOT,
                    "%-23s %-9s%s%s",
                    rule.name(),
                    rule.severity().label(),
                    rule.summary(),
                    rule.onByDefault() ? "" : " (off until selected)"))
        .toList();
  }
}
