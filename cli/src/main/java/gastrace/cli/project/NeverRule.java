package gastrace.cli.project;

import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.model.Model;
import gastrace.rules.engine.Reporter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reports every event that a pattern selects. */
final class NeverRule extends PatternRule {
  private static final int MAX_NAMES = 1000;

  private final ProjectRule rule;

  private final Set<String> attributes = new HashSet<>();

  NeverRule(ProjectRule rule) {
    super(rule.info(), rule.patterns());
    this.rule = rule;
  }

  /** A limit on a misspelt attribute would hold for ever. */
  @Override
  public List<String> notices() {
    return rule.subject().uses("attribute")
            && attributes.size() < MAX_NAMES
            && attributes.stream().noneMatch(name -> rule.subject().admits("attribute", name))
        ? List.of(
            info().name()
                + " had nothing to check, because the input has no value of the attribute in \""
                + rule.subject().text()
                + '"')
        : List.of();
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    super.subscribe(model, out);
    rule.subscribe(
        model,
        event -> {
          if (event.step().fact() instanceof Fact.Attribute value
              && attributes.size() < MAX_NAMES) {
            attributes.add(value.attribute());
          }
          if (rule.subject().matches(event)) {
            rule.report(out, event, Completeness.COMPLETE, "must never happen");
          }
        });
  }
}
