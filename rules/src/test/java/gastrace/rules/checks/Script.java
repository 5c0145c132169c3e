package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.input.Source;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import gastrace.rules.engine.Analysis;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Observer;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Settings;
import gastrace.testdata.script.Scripted;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A {@link Scripted} trace with each expected finding marked on an event that it must cite. Any
 * other finding fails.
 */
final class Script extends Scripted<Script> {
  private boolean unseen;

  private Script(String text, boolean logs) {
    super(text, logs);
  }

  static Script capture(String text) {
    return new Script(text, false);
  }

  static Script logs(String text) {
    return new Script(text, true);
  }

  @Override
  protected Script self() {
    return this;
  }

  /** Expects the input to lack what the rules need, so that their coverage is none. */
  Script unseen() {
    unseen = true;
    return this;
  }

  /**
   * Runs the rules, and checks the findings against the marks. A trace without marks is a near
   * miss, which proves nothing unless the rules could see.
   */
  List<Finding> check(Rule... rules) {
    List<Finding> findings = new ArrayList<>();
    Result result = run(findings, rules);
    List<Mark> missing = new ArrayList<>(marks());
    List<Finding> unexpected = new ArrayList<>();
    for (Finding finding : findings) {
      missing.stream()
          .filter(mark -> fits(mark, finding, rules))
          .findFirst()
          .ifPresentOrElse(missing::remove, () -> unexpected.add(finding));
    }
    assertThat(unexpected).as("findings without a mark").isEmpty();
    assertThat(missing).as("marks without a finding").isEmpty();
    if (findings.isEmpty() || unseen) {
      result
          .coverage()
          .forEach(
              (rule, coverage) ->
                  assertThat(coverage.state() == Coverage.State.NONE)
                      .as("whether %s could not see: %s", rule, coverage)
                      .isEqualTo(unseen));
    }
    return findings;
  }

  Coverage coverage(Rule rule) {
    return run(new ArrayList<>(), rule).coverage().get(rule.info().name());
  }

  Result run(List<Finding> findings, Rule... rules) {
    List<Source> sources = new ArrayList<>();
    files().forEach((name, content) -> sources.add(Source.of(name, content)));
    try (Trace trace = new Trace(sources, Overrides.NONE)) {
      Result result =
          trace.read(
              lanes -> {
                findings.clear();
                return new Analysis(List.of(rules), Settings.DEFAULT, Observer.of(findings::add))
                    .run(lanes);
              });
      assertThat(
              trace.tallies().stream()
                  .flatMap(
                      input ->
                          Stream.concat(
                              input.malformedSamples().stream(),
                              input.unrecognisedSamples().stream())))
          .as("lines that were not understood")
          .isEmpty();
      assertThat(result.mismatches()).isEmpty();
      return result;
    }
  }

  private static boolean fits(Mark mark, Finding finding, Rule[] rules) {
    RuleInfo rule =
        Stream.of(rules)
            .map(Rule::info)
            .filter(info -> info.name().equals(finding.rule()))
            .findFirst()
            .orElseThrow();
    return finding.cause().equals(mark.cause())
        && rule.causes().stream().anyMatch(cause -> cause.label().equals(mark.cause()))
        && finding
            .severity()
            .label()
            .equals(mark.severity().isEmpty() ? rule.severity().label() : mark.severity())
        && finding.evidence().stream()
            .anyMatch(step -> step.path().equals(mark.path()) && step.line() == mark.line());
  }
}
