package gastrace.rules.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.unreal.LogDecoder;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.RulePages;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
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
  void everyWarningOfTheMessageTableHasAnExplanation() throws IOException {
    try (InputStream table = LogDecoder.class.getResourceAsStream("messages.tsv")) {
      List<String> names =
          new String(table.readAllBytes(), UTF_8)
              .lines()
              .filter(row -> row.startsWith("WARNING\t"))
              .map(row -> "| `" + row.split("\t", -1)[1] + "` |")
              .toList();
      assertThat(names).isNotEmpty();
      assertThat(RulePages.of(EngineWarning.INFO)).contains(names);
    }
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
}
