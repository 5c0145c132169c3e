package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Evidence;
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

  private static final String STILL_RUNNING =
      """
      C 1.0 start GA_Use 1; ability.ended ability=GA_Use key=1
      S 1.1 start GA_Use 1%s; ack 1
      C 1.2 accept 1; ack 1
      %s
      C 5.0 start GA_Use 2
      S 5.1 reject 2 %s; ack 2
      C 5.2 reject 2; ack 2
      """;

  @ParameterizedTest
  @ValueSource(strings = {"", "S 4.0 ability.ended ability=GA_Use key=9 actor=ally"})
  void aRunThatIsStillOpenOnTheServerIsCited(String between) {
    Script.capture(STILL_RUNNING.formatted(" !already-active", between, "reason="))
        .check(new ActivationRejected());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "S 2.0 ability.ended ability=GA_Use key=1",
        // Its end may be among the lost events.
        "S 2.0 dropped count=3",
        "S 2.0 actor.gone",
        // The ability can run twice at once.
        "C 2.0 start GA_Use 7\nS 2.1 start GA_Use 7; ack 7\nC 2.2 accept 7; ack 7"
      })
  void anEmptyReasonStaysUnknownAfter(String between) {
    Script.capture(STILL_RUNNING.formatted("", between, "reason= !unknown"))
        .check(new ActivationRejected());
  }

  @Test
  void aStatedReasonOutranksAnOpenRun() {
    Script.capture(STILL_RUNNING.formatted("", "", "reason=Cooldown.Use !cooldown"))
        .check(new ActivationRejected());
  }

  @Test
  void anotherPlayersRunIsNotInTheWay() {
    Script.capture(
            """
            D 1.0 start GA_Use 1 actor=ally
            S 1.1 start GA_Use 1 actor=ally; ack 1 actor=ally
            D 1.2 accept 1 actor=ally; ack 1
            C 5.0 start GA_Use 2
            S 5.1 reject 2 reason= !unknown; ack 2
            C 5.2 reject 2; ack 2
            """)
        .check(new ActivationRejected());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Can't activate instanced per actor ability GA_Use when their is already a currently active instance for this actor.; "
      })
  void aLogsRejectionNamesNoActorAndIsLinkedThroughTheClient(String check) {
    List<Finding> findings =
        Script.logs(
                """
                C 1.0 sent 1; activated GA_Use 1
                S 1.1 accept GA_Use 1
                C 1.2 accept GA_Use 1; ack 1
                C 1.5 ended GA_Use !server-runs-on
                C 9.0 sent 2; activated GA_Use 2
                S 9.1 %sreject GA_Use 2 !already-active; ack 2
                C 9.2 reject GA_Use 2; ended GA_Use; ack 2
                """
                    .formatted(check))
            .check(new ActivationRejected(), new AbilityEndMismatch());
    assertThat(findings)
        .flatExtracting(Finding::evidence)
        .extracting(Evidence::note)
        .contains("GA_Use started on the server under key 1, and did not end there");
  }

  @ParameterizedTest
  @CsvSource({"5.3,true", "5.4,true", "5.4,false", "5.6,false"})
  void aRefusalUnderKeyZeroPredictedNothing(String engine, boolean verbose) {
    String refusal = engine.equals("5.6") ? "reject GA_Dash 0 Fail.Cost" : OLD_REJECTION;
    Script script =
        Script.logs(
                """
                S 3.1 %1$s
                C 3.2 reject GA_Dash 0
                S 3.5 %1$s
                C 3.6 reject GA_Dash 0
                """
                    .formatted(refusal))
            .engine(engine);
    if (!verbose) {
      script.without('C', "[1000.").without('S', "[0050.").unseen();
    }
    assertThat(script.check(new ActivationRejected())).isEmpty();
    assertThat(script.run(new ArrayList<>()).keys().rejected()).isZero();
  }

  @Test
  void aPredictedRejectionAmongKeylessOnesKeepsItsKey() {
    assertThat(
            Script.logs(
                    """
                    S 3.05 %1$s
                    C 3.1 sent 4; activated GA_Dash 4
                    C 3.15 reject GA_Dash 0
                    S 3.2 %1$s !cost
                    C 3.3 reject GA_Dash 4
                    """
                        .formatted(OLD_REJECTION))
                .engine("5.4")
                .check(new ActivationRejected()))
        .extracting(Finding::key)
        .containsExactly(4);
  }
}
