package gastrace.cli.project;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.model.Model;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reports each event that is not followed by what the project expects. */
final class EachRule extends PatternRule {
  private final ProjectRule rule;
  private final ProjectRule.Expectation expectation;

  private long judged;
  private long cutShort;
  private @Nullable String unknowable;

  EachRule(ProjectRule rule, ProjectRule.Expectation expectation) {
    super(rule.info(), rule.patterns());
    this.rule = rule;
    this.expectation = expectation;
  }

  @Override
  public Coverage coverageOfInput() {
    return super.coverageOfInput()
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
        info().name()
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
    super.subscribe(model, out);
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
