package gastrace.cli.project;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.model.Model;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reports each event that is not followed by what the project expects. */
final class EachRule implements Rule {
  private final ProjectRule rule;
  private final ProjectRule.Expectation expectation;
  private final RuleInfo info;
  private final PatternCoverage coverage;
  private long judged;
  private long cutShort;
  private @Nullable String unknowable;

  EachRule(ProjectRule rule, ProjectRule.Expectation expectation) {
    this.rule = rule;
    this.expectation = expectation;
    this.info = rule.info();
    this.coverage = new PatternCoverage(rule.patterns());
  }

  @Override
  public RuleInfo info() {
    return info;
  }

  @Override
  public Coverage coverage(Sides sides) {
    return coverage.of(sides);
  }

  @Override
  public Coverage coverageOfInput() {
    return coverage
        .ofInput()
        .and(
            unknowable != null
                ? Coverage.none(unknowable)
                : judged == 0 ? Coverage.partial(whyUnjudged()) : Coverage.FULL);
  }

  @Override
  public List<String> notices() {
    if (judged > 0 && cutShort == 0) {
      return List.of();
    }
    return List.of(
        info.name()
            + (judged == 0
                ? " had nothing to check, because "
                : " was checked " + Words.count(judged, "time") + ", and ")
            + whyUnjudged());
  }

  private String whyUnjudged() {
    return cutShort == 0
        ? '"' + rule.subject().text() + "\" never occurred"
        : "a gap or the end of a stream cut " + Words.count(cutShort, "wait") + " short";
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    coverage.watch(model.match());
    rule.subscribe(
        model,
        new Waits(model.match(), rule.subject(), expectation, ended -> conclude(ended, out)));
  }

  private void conclude(Waits.Ending ending, Reporter out) {
    if (ending instanceof Waits.Unknowable unknown) {
      unknowable = unknown.reason();
    } else if (ending instanceof Waits.Unmet unmet && unmet.basis() == Completeness.MISSING) {
      cutShort++;
    } else {
      judged++;
      if (ending instanceof Waits.Unmet unmet) {
        rule.report(
            out, unmet.trigger(), unmet.basis(), "was not followed by " + expectation.describe());
      }
    }
  }
}
