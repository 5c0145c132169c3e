package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Result;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ActivationRejectedTest {
  private static final String OLD_REJECTION =
      "InternalServerTryActivateAbility. Rejecting ClientActivation of Default__GA_Dash_C. InternalTryActivateAbility failed: Fail.Cost";

  @ParameterizedTest
  @CsvSource({"Cooldown.Dash,cooldown", "Fail.Cost,cost", "Status.Stunned,tags", "null,unknown"})
  void bothSidesMakeOneFinding(String tags, String cause) {
    Script.capture(
            "C 1.0 start GA_Dash 1\nS 1.1 reject 1 reason="
                + tags
                + " !"
                + cause
                + "; ack 1\nC 1.2 reject 1; ack 1")
        .check(new ActivationRejected());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "Hero_7: GA_Dash could not be activated due to Cooldown|cooldown",
        "Hero_7: CanActivateAbility on GA_Dash failed, Blueprint override returned false|game-code",
        "Can't activate instanced per actor ability GA_Dash when their is already a currently active instance for this actor.|already-active"
      })
  void theLineBeforeNamesTheCheck(String line, String cause) {
    Script.logs("S 1.1 " + line + "; reject GA_Dash 1 Some.Tag !" + cause + "; ack 1")
        .only("S")
        .check(new ActivationRejected());
  }

  @Test
  void aRejectionWithoutAKeyIsMatchedToTheClientThatHeardIt() {
    assertThat(
            Script.logs(
                    "C 1.0 sent 4; activated GA_Dash 4\nS 1.1 "
                        + OLD_REJECTION
                        + " !cost\nC 1.2 reject GA_Dash 4")
                .engine("5.4")
                .check(new ActivationRejected()))
        .extracting(Finding::key)
        .containsExactly(4);
    Script.logs("S 1.1 " + OLD_REJECTION + " !cost")
        .engine("5.4")
        .only("S")
        .check(new ActivationRejected());
  }

  @Test
  void twoClientsKeysOfOneNumberAreTwoFindingsInAServerAlone() {
    Script.logs("S 1.1 reject GA_Dash 7 Fail.Cost !cost\nS 1.3 reject GA_Dash 7 Fail.Cost !cost")
        .only("S")
        .check(new ActivationRejected());
  }

  @Test
  void givesTheRate() {
    List<Finding> findings = new ArrayList<>();
    Result result =
        Script.capture(
                """
        C 1.0 start GA_Dash 1; start GA_Dash 2; start GA_Dash 3; start GA_Dash 4
        S 1.1 start GA_Dash 1; start GA_Dash 2; start GA_Dash 3; reject 4
        C 1.2 accept 1; accept 2; accept 3; reject 4; ack 1; ack 2; ack 3
        """)
            .run(findings, new ActivationRejected());
    assertThat(result.remark(findings.get(0))).contains("1 of 4 (25%)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // Accepted.
        "C 1.0 start GA_Dash 1\nS 1.1 start GA_Dash 1; ack 1\nC 1.2 accept 1; ack 1",
        // A request that predicted nothing.
        "S 1.1 ability.rejected ability=GA_Dash key=0\nC 1.2 ability.rejected ability=GA_Dash key=0",
        // Still in flight.
        "C 19.9 start GA_Dash 1"
      })
  void leavesAlone(String healthy) {
    Script.capture(healthy).check(new ActivationRejected());
  }
}
