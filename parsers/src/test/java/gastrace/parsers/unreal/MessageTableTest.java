package gastrace.parsers.unreal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.event.Side;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MessageTableTest {
  private final MessageReader reader = new MessageReader();

  private LogMessage read(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return reader.read(bytes, 0, bytes.length, 1);
  }

  @Test
  void eachSampleIsReadByItsOwnWording() {
    for (Wording wording : MessageTable.KNOWN.all()) {
      assertThat(read(wording.sample)).as(wording.sample).isNotNull();
      assertThat(reader.wording().kind).as(wording.sample).isEqualTo(wording.kind);
      assertThat(reader.wording().label).as(wording.sample).isEqualTo(wording.label);
      if (wording.kind != MessageKind.OTHER) {
        assertThat(reader.wording().holes).as(wording.sample).isEqualTo(wording.holes);
      }
    }
  }

  @Test
  void readsEveryFieldOfAnEffectLine() {
    LogMessage added =
        read(
            "Added: Def: Default__GE_火球_C. Handle: 31. PredictionKey: [9/7]. Auth: 0. ReplicationID: -1. ShouldBeActive: 1");
    assertThat(
            List.of(
                added.effect,
                added.handle,
                added.key,
                added.base,
                added.side,
                added.number,
                added.flag))
        .containsExactly("GE_火球", 31L, 9, 7, Side.CLIENT, -1, true);
  }

  @Test
  void readsServerKeysAndNamesWithSpaces() {
    LogMessage activated =
        read("My Hero 2: Activated [3] GA_Dash_C_12. Level: 1. PredictionKey: [Srv: 40].");
    assertThat(
            List.of(
                activated.owner,
                activated.ability,
                activated.spec,
                activated.key,
                activated.serverKey))
        .containsExactly("My Hero 2", "GA_Dash", 3, 40, true);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " "})
  void aRejectionMayHaveNoTags(String tail) {
    LogMessage rejected =
        read(
            "InternalServerTryActivateAbility. Rejecting ClientActivation of Default__GA_Dash_C. InternalTryActivateAbility failed:"
                + tail);
    assertThat(rejected.kind).isEqualTo(MessageKind.REJECTED);
    assertThat(rejected.text).isNull();
  }

  @ParameterizedTest
  @CsvSource({"-0.50,-0.5", "1234567.25,1234567.25", "-nan(ind),NaN", "inf,Infinity"})
  void readsValues(String printed, float value) {
    assertThat(Float.valueOf(read("Property Mana new value is: " + printed).newValue))
        .isEqualTo(Float.valueOf(value));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FReplicatedPredictionKeyItem::OnRep [7/", "FReplicatedPredictionKeyItem::OnRep [99999/0]",
            "Server: ReplicatePredictionKey [x/0]",
        "[Hero_0] GameplayCue.Dash - Exploded", "Something of the game's own [7/0]",
            "Hero_0: Activated [3] GA_Dash_C_0. Level: 1."
      })
  void refusesWhatOnlyResemblesAMessage(String text) {
    assertThat(read(text)).isNull();
  }
}
