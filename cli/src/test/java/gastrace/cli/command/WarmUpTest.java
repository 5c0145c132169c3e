package gastrace.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Finding;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void itsEventGoesAllTheWayToAFinding() {
    assertThat(WarmUp.run()).extracting(Finding::rule).containsExactly("activation-rejected");
  }
}
