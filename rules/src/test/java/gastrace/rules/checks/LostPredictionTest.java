package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LostPredictionTest {
  private static final String RUNNING =
      """
      C 1.0 start GA_Sharpen 1
      S 1.1 start GA_Sharpen 1; ack 1
      C 1.2 accept 1; ack 1
      """;
  private static final String TRIED = "C 1.5 block GE_Sharp key=0 reason=NoPredictionKey";
  private static final String ARRIVES =
      """

      S 1.6 apply GE_Sharp handle=3 key=0
      C 1.7 copy GE_Sharp handle=8 key=0
      """;

  private static List<Finding> check(Script script) {
    return script.check(new LostPrediction());
  }

  private static List<Finding> check(String capture) {
    return check(Script.capture(capture));
  }

  @Test
  void effectAfterADelay() {
    Finding finding = check(RUNNING + TRIED + " !window-closed" + ARRIVES).get(0);
    assertThat(finding.key()).isEqualTo(1);
    assertThat(finding.message()).contains("200 ms late");
    assertThat(finding.evidence()).extracting(Evidence::stream).contains("client", "server");
  }

  @Test
  void theCopyIsProofEnoughWithoutAServer() {
    check(Script.capture(RUNNING + TRIED + " !window-closed" + ARRIVES).only("C"));
  }

  @Test
  void callThatPassesNoKey() {
    check(
        """
        C 1.0 start GA_Sharpen 1; block GE_Sharp key=0 !key-not-passed
        S 1.1 start GA_Sharpen 1; apply GE_Sharp key=0; ack 1
        C 1.2 accept 1; ack 1
        """);
  }

  @Test
  void neitherOfTwoRunningAbilitiesIsBlamed() {
    List<Finding> findings =
        check(RUNNING + "C 1.3 start GA_Dash 2\n" + TRIED + " !window-closed" + ARRIVES);
    assertThat(findings.get(0).key()).isNull();
  }

  @Test
  void aPickupIsANote() {
    check(TRIED + " !no-ability/note" + ARRIVES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "C 1.5 block GE_Sharp key=0 reason=Status.HasKey",
        "C 1.5 block GE_Sharp key=1 reason=Stacking",
        "C 1.5 block GE_Sharp",
        "C 1.5 block GE_Sharp key=0 reason=immunity",
        "C 1.4 ability.activated ability=GA_Flinch key=4 serverKey=true\n" + TRIED,
        "C 1.4 dropped count=2\n" + TRIED,
        TRIED + " actor=foe source=hero",
        "D 1.5 block GE_Sharp key=0 reason=NoPredictionKey"
      })
  void noPredictionWasLost(String client) {
    check(RUNNING + client + ARRIVES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "S 1.6 apply GE_Sharp handle=3 key=0 period=1",
        "S 1.6 apply GE_Sharp key=0 executions=Damage",
        "S 9 apply GE_Sharp key=0"
      })
  void nothingPredictableArrives(String server) {
    check(RUNNING + TRIED + "\n" + server);
  }

  @Test
  void targetPredictionSwitchedOff() {
    check(
        Script.capture(
                RUNNING + TRIED + " actor=foe source=hero\nS 1.6 apply GE_Sharp actor=foe key=0")
            .header(",\"cvars\":{\"PredictTargetGameplayEffects\":\"false\"}"));
  }

  @Test
  void coverageIsFullOnlyForAWriterThatShowsSkips() {
    assertThat(Script.capture(RUNNING + TRIED).coverage(new LostPrediction()).isFull()).isTrue();
    assertThat(Script.capture(RUNNING).coverage(new LostPrediction()).state())
        .isEqualTo(Coverage.State.PARTIAL);
    assertThat(Script.logs("").coverage(new LostPrediction()).state())
        .isEqualTo(Coverage.State.NONE);
  }
}
