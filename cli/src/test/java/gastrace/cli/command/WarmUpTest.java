package gastrace.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void itsLineReachesTheKeyLedger() {
    assertThat(WarmUp.run().keys().total()).isEqualTo(1);
  }
}
