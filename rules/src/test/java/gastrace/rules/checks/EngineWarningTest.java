package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.event.Mention;
import gastrace.parsers.event.WarningKind;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.RulePages;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EngineWarningTest {
  @Test
  void explainsAKnownWarningInPlainWords() {
    List<Finding> found =
        Script.logs("C 1.0 Division summation was 0.0f in FAggregatorModChannel. !logged")
            .check(new EngineWarning());
    assertThat(found.get(0).subject()).isEqualTo("division-by-zero");
    assertThat(found.get(0).message()).contains("divisors");
    assertThat(found.get(0).fix()).startsWith("keep the sum");
  }

  @Test
  void passesOnANameThatItDoesNotKnow() {
    Script.capture("C 1.0 engine.warning name=mine text=Oops !unknown").check(new EngineWarning());
  }

  @Test
  void thePageHasEachExplanationAndNoOther() {
    assertThat(
            RulePages.of(new EngineWarning().info())
                .lines()
                .filter(row -> row.startsWith("| `"))
                .map(row -> row.replace("`", "")))
        .containsExactlyElementsOf(
            Stream.of(WarningKind.values()).map(EngineWarningTest::row).toList());
  }

  private static String row(WarningKind kind) {
    String fix = kind.fix();
    return "| %s | %s | %c%s |"
        .formatted(
            kind.label(),
            kind.meaning(),
            Character.toUpperCase(fix.charAt(0)),
            fix.substring(1, fix.length() - 1));
  }

  @Test
  void explainsAKnownNameInACapture() {
    List<Finding> found =
        Script.capture("C 1.0 engine.warning name=magnitude-failed text=GE_Hit_C !logged")
            .check(new EngineWarning());
    assertThat(found.get(0).fix()).isEqualTo(WarningKind.MAGNITUDE_FAILED.fix());
    assertThat(found.get(0).about()).extracting(Mention::name).containsExactly("GE_Hit");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GA_Combo_2_C_0",
        "Default__GA_Combo_2_C",
        "GA_Combo_2_2147482344",
        "Default__GA_Combo_2"
      })
  void namesAnAbilityByItsClass(String spelled) {
    List<Finding> found =
        Script.logs(
                "C 1.0 GiveAbility called on ability "
                    + spelled
                    + " on the client, not allowed! !logged")
            .check(new EngineWarning());
    assertThat(found.get(0).about())
        .containsExactly(new Mention(Mention.Kind.ABILITY, "GA_Combo_2"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "C 1.0 No GameplayCueNotifyPaths were specified in DefaultGame.ini under [/Script/GameplayAbilities.AbilitySystemGlobals].",
        "C 1.0 RemoveActiveGameplayEffect called with invalid Handle: 10",
        "C 1.0 GameplayCueNotify GCN_Dash was not loaded when GameplayCue was invoked, did synchronous load.",
        """
    C 1.0 sent 1; activated GA_Dash 1
    C 1.2 reject GA_Dash 1
    C 9.0 UnAck'd PredictionKey 1 in DelegateMap while OnRep [130/0]. This indicates keychains are created w/o being sent to & ack'd by the server. Last ack'd key in that slot was [0/0].
    """
      })
  void leavesAlone(String harmless) {
    Script.logs(harmless).check(new EngineWarning());
  }

  @Test
  void theSweepOfABatchsOuterKeyIsANote() {
    Script.capture(
"""
C 1.0 key.opened key=1; key.opened key=2 parent=1; key.sent key=2; key.opened key=3; key.sent key=3
C 1.2 ack 2
C 5.0 start GA_Fire 4
C 5.2 ack 4
C 9.0 engine.warning name=stale-key key=1 text=UnAck'd !logged/note
C 9.0 engine.warning name=stale-key key=3 text=UnAck'd !logged
""")
        .engine("5.4")
        .check(new EngineWarning());
  }

  @Test
  void anUnprintedKeyIsSweptUpWithItsShot() {
    String swept =
        "UnAck'd PredictionKey %d in DelegateMap while OnRep [140/0]. This indicates keychains are created w/o being sent to & ack'd by the server. Last ack'd key in that slot was [0/0].";
    Script.logs(
"""
C 1.0 sent 1; activated GA_Shot 1
C 9.0 %s !logged/note; %s !logged
"""
                .formatted(swept.formatted(2), swept.formatted(5)))
        .check(new EngineWarning());
  }

  @Test
  void soIsTheFirstKeyAfterTheCounterWraps() {
    Script.logs(
"""
C 1.0 sent 32767; activated GA_Shot 32767
C 9.0 UnAck'd PredictionKey 1 in DelegateMap while OnRep [140/0]. This indicates keychains are created w/o being sent to & ack'd by the server. Last ack'd key in that slot was [0/0]. !logged/note
""")
        .check(new EngineWarning());
  }

  @Test
  void theSweepOfAKeyFromTheMapBeforeIsANote() {
    Script.capture("C 9.0 engine.warning name=stale-key key=32600 text=UnAck'd !logged/note")
        .check(new EngineWarning());
  }
}
