package gastrace.parsers.unreal;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.event.Side;
import gastrace.parsers.event.WarningKind;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MessageTableTest {
  private final MessageReader reader = new MessageReader();

  private LogMessage read(String text) {
    return reader.read(text, false);
  }

  @Test
  void eachSampleIsReadByItsOwnWording() {
    for (Wording wording : MessageTable.KNOWN.all()) {
      assertThat(read(wording.sample)).as(wording.sample).isNotNull();
      assertThat(reader.wording().kind).as(wording.sample).isEqualTo(wording.kind);
      assertThat(reader.wording().label).as(wording.sample).isEqualTo(wording.label);
      if (!wording.kind.isIgnored()) {
        assertThat(reader.wording().holes).as(wording.sample).isEqualTo(wording.holes);
      }
    }
  }

  @Test
  void theTableAndTheExplanationsHaveTheSameWarnings() {
    assertThat(
            MessageTable.KNOWN.all().stream()
                .filter(wording -> wording.kind == MessageKind.WARNING)
                .map(wording -> wording.label)
                .distinct())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(WarningKind.values()).map(WarningKind::label).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          GA_Dash_C_3 can't reach Hero_0 in -1.5 s | * can't reach * in * s
          No row 'Big Hit' in /Game/Tables/CT.CT. Using None. | No row * in *. Using *.
          UMine::OnRep_Ammo lost State.Armed (key [7/0]) | UMine::OnRep_Ammo lost * (key [*])
          Still waiting... e.g. for a non-instanced one | Still waiting... e.g. for a non-instanced one
          """)
  void aShapeHasNoNamesOrNumbers(String text, String shape) {
    assertThat(WarningText.shape(text)).isEqualTo(shape);
  }

  @Test
  void aWarningsOnlyValueMayBeEmpty() {
    assertThat(read("Unable to Load GameplayCueManager ").warning.kind())
        .isEqualTo(WarningKind.CUE_MANAGER_MISSING);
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
