package gastrace.parsers.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamesAndKeysTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "GA_Dash",
        "Default__GA_Dash_C",
        "GA_Dash_C_3",
        "/Game/Abilities/GA_Dash.GA_Dash_C",
        "BlueprintGeneratedClass'/Game/Abilities/GA_Dash.GA_Dash_C'",
        "/Game/Abilities/GA_Dash.Default__GA_Dash_C"
      })
  void everySpellingOfAClassIsOneName(String spelled) {
    assertThat(AssetNames.normalise(spelled)).isEqualTo("GA_Dash");
  }

  @Test
  void aNumberThatTheAuthorGaveStays() {
    assertThat(AssetNames.normalise("Default__GA_Combo_2_C")).isEqualTo("GA_Combo_2");
  }

  @Test
  void aLateKeyFromBeforeAWrapKeepsItsLap() {
    KeyCounter counter = new KeyCounter();
    assertThat(IntStream.of(32766, 32767, 1, 32767, 2, 16000, 32000, 1).map(counter::lap))
        .containsExactly(0, 0, 1, 0, 1, 1, 1, 2);
  }
}
