package gastrace.cli.command;

import gastrace.cli.gate.RuleSet;
import gastrace.cli.project.EventPattern;
import gastrace.cli.project.ProjectRule;
import gastrace.cli.query.answer.EventList;
import gastrace.cli.query.table.QueryException;
import gastrace.rules.engine.Severity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads the {@code rules} of the config file. */
final class ProjectRulesFile {
  private static final int MAX_WITHIN = 600;
  private static final List<String> NEVER_FIELDS =
      List.of("name", "severity", "message", "fix", "never");
  private static final List<String> FIELDS =
      List.of("name", "severity", "message", "fix", "never", "each", "expect", "within", "same");

  private ProjectRulesFile() {}

  static RuleSet read(JsonFile root) {
    Map<String, RuleSet.Added> rules = new LinkedHashMap<>();
    for (JsonFile item : root.items("rules")) {
      ProjectRule rule = rule(item);
      if (rules.put(rule.name(), rule.added()) != null) {
        throw item.required("name").error("there is already a rule named " + rule.name());
      }
    }
    return new RuleSet(List.copyOf(rules.values()));
  }

  private static ProjectRule rule(JsonFile item) {
    item.only(FIELDS);
    boolean never = item.optional("never").isPresent();
    if (never == item.optional("each").isPresent()) {
      throw item.error("a rule needs either \"never\" or \"each\"");
    }
    item.fields()
        .forEach(
            (field, value) -> {
              if (never && !NEVER_FIELDS.contains(field)) {
                throw value.error('"' + field + "\" goes with \"each\", and not with \"never\"");
              }
            });
    JsonFile name = item.required("name");
    if (!name.text().matches("[\\p{L}\\p{N}_.-]+")) {
      throw name.error("a rule's name may hold only letters, digits, \"-\", \"_\" and \".\"");
    }
    return new ProjectRule(
        name.text(),
        item.optional("severity").map(JsonFile::severity).orElse(Severity.ERROR),
        item.optional("message").map(JsonFile::filledText).orElse(null),
        item.optional("fix").map(JsonFile::filledText).orElse(null),
        item.place(),
        parsed(item.required(never ? "never" : "each"), EventPattern::parse),
        never ? null : expectation(item));
  }

  private static ProjectRule.Expectation expectation(JsonFile item) {
    JsonFile expect = item.required("expect");
    if (expect.oneOrMany().isEmpty()) {
      throw expect.error("\"expect\" needs at least one item");
    }
    return new ProjectRule.Expectation(
        expect.oneOrMany().stream().map(value -> parsed(value, EventPattern::parse)).toList(),
        item.required("within").number(MAX_WITHIN),
        item.optional("same").map(JsonFile::oneOrMany).orElse(List.of()).stream()
            .map(value -> parsed(value, ProjectRulesFile::column))
            .toList());
  }

  private static String column(String typed) {
    return EventList.COLUMNS.names().get(EventList.COLUMNS.indexOf(typed));
  }

  private static <T> T parsed(JsonFile value, Function<String, T> parser) {
    try {
      return parser.apply(value.filledText());
    } catch (QueryException e) {
      throw value.error(String.valueOf(e.getMessage()));
    }
  }
}
