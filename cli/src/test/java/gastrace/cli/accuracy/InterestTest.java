package gastrace.cli.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.input.Source;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.MatchListener;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Sides;
import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A rule's interest only saves time, so it must not leave out a step that the rule would use. */
class InterestTest {
  @TempDir Path folder;

  private record Omnivore(Rule rule) implements Rule {
    @Override
    public Interest interest() {
      return Interest.ALL;
    }

    @Override
    public RuleInfo info() {
      return rule.info();
    }

    @Override
    public Coverage coverage(Sides sides) {
      return rule.coverage(sides);
    }

    @Override
    public MatchListener watch(RuleContext context) {
      return rule.watch(context);
    }
  }

  @ParameterizedTest
  @EnumSource(Form.class)
  void rulesFindTheSameWhenGivenEveryStep(Form form) throws IOException {
    Scenario scenario =
        Scenario.of(11)
            .withClients(form == Form.EDITOR_LOG ? 1 : 3)
            .withSeconds(120)
            .withFaults(EnumSet.allOf(Fault.class))
            .withFaultsPerMinute(20);
    List<Source> sources = Scored.sources(Simulation.run(scenario, form, folder));
    List<Finding> usual = Scored.analyse(sources);
    assertThat(usual).isNotEmpty();
    assertThat(Scored.analyse(sources, Omnivore::new)).isEqualTo(usual);
  }
}
