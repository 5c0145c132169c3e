package gastrace.parsers.model.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.model.Played;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DivergenceTest {
  private static final String FULL =
      "S 0.5 value Health 100 100 cause=initial\nC 0.5 value Health 100 100 cause=replicated\n";
  private static final String WRITTEN =
      FULL
          + """
          C 1.0 start GA_Pact 1; value Health 85 85
          S 1.1 reject 1; ack 1
          C 1.2 reject 1; ack 1
          """;

  /** Something else that the client hears from the server, at 3.5 s. */
  private static final String HEARD =
      "S 3.4 apply GE_Mark handle=2 key=0\nC 3.5 copy GE_Mark handle=8 key=0\n";

  private static List<ValueMismatch> values(String capture) {
    return Played.capture(capture).records(ValueMismatch.ALL);
  }

  @Test
  void aWrittenBaseHoldsBothValuesAndItsKey() {
    assertThat(values(WRITTEN))
        .extracting(
            ValueMismatch::kind,
            ValueMismatch::onClient,
            ValueMismatch::onServer,
            value -> value.key().number(),
            ValueMismatch::basis)
        .containsExactly(tuple(ValueMismatch.Kind.WRITTEN, 85f, 100f, 1, Completeness.COMPLETE));
  }

  @ParameterizedTest
  @CsvSource({"2.35, 0", "2.45, 1"})
  void aWriteHasOneSettlingTimeFromItsRollback(String repairedAt, int records) {
    assertThat(values(WRITTEN + "C " + repairedAt + " value Health 100 100 cause=replicated"))
        .hasSize(records);
  }

  @ParameterizedTest
  @CsvSource({"4.75, 0", "4.85, 1"})
  void anUpdateHasHalfAsLongAgain(String arrivesAt, int records) {
    String update = "C " + arrivesAt + " value Health 90 90 cause=replicated";
    // Without other news from the server, the late update would show a lag spike.
    String news = HEARD + "S 4.1 remove 2\nC 4.2 remove 8\n";
    assertThat(values(FULL + "S 3.0 value Health 90 90\n" + news + update)).hasSize(records);
  }

  @Test
  void anotherPlayersValueIsComparedOnlyOnceTouched() {
    String behind =
        """
        S 0.5 value Health 100 100 actor=foe
        C 0.6 value Health 100 100 actor=foe cause=replicated
        S 3.0 value Health 90 90 actor=foe
        """;
    assertThat(values(behind)).isEmpty();
    assertThat(values(behind + "C 6.0 value Health 70 70 actor=foe cause=local"))
        .extracting(ValueMismatch::onClient, ValueMismatch::onServer)
        .containsExactly(tuple(70f, 90f));
  }

  @Test
  void withoutTheServerAWriteIsOnlyUnchecked() {
    assertThat(Played.capture(WRITTEN).only("C").records(UncheckedWrite.ALL))
        .extracting(UncheckedWrite::base, UncheckedWrite::basis)
        .containsExactly(tuple(85f, Completeness.UNCERTAIN));
    assertThat(Played.capture(WRITTEN).records(UncheckedWrite.ALL)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"true, 4.75, 0", "true, 4.85, 1", "false, 6.55, 0", "false, 6.65, 1"})
  void aTagWaitsTwiceAsLongInSilence(boolean heard, String arrivesAt, int records) {
    String capture =
        "S 3.0 tag tag=Armed count=1\n"
            + (heard ? HEARD : "")
            + "C "
            + arrivesAt
            + " tag tag=Armed count=1";
    assertThat(Played.capture(capture).records(TagMismatch.ALL))
        .hasSize(records)
        .allMatch(tag -> tag.kind() == TagMismatch.Kind.SERVER_ONLY && tag.onServer() == 1);
  }

  @ParameterizedTest
  @CsvSource({"4.75, 0", "4.85, 1"})
  void aModifierWaitsAsAnUpdateDoes(String arrivesAt, int records) {
    String boots = " GE_Boots key=0 mods=Speed:AddBase:50 handle=";
    String capture = "S 3.0 apply" + boots + "1\n" + HEARD + "C " + arrivesAt + " copy" + boots + 7;
    assertThat(Played.capture(capture).records(ModifierMismatch.ALL))
        .hasSize(records)
        .allMatch(odd -> "GE_Boots".equals(odd.effect()) && !odd.onClient());
  }

  @ParameterizedTest
  @CsvSource({"2.45, 1", "2.55, 0"})
  void aFlickerReturnsWithinTheSettlingTime(String backAt, int records) {
    String capture =
        """
        C 0.5 value Mana 100 100
        C 1.0 start GA_Cast 1; apply GE_Cost handle=5 key=1 mods=Mana:AddBase:-10; value Mana 100 90
        S 1.1 start GA_Cast 1; ack 1
        C 1.2 accept 1
        C 1.3 ack 1; remove 5; value Mana 100 100
        """;
    assertThat(Played.capture(capture + "C " + backAt + " value Mana 90 90").records(Flicker.ALL))
        .hasSize(records)
        .allMatch(flicker -> flicker.wrong() == 100 && flicker.right() == 90);
  }
}
