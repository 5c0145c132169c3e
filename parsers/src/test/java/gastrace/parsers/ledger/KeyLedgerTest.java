package gastrace.parsers.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gastrace.parsers.model.Played;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the ledger makes of a key, and when it settles. The round trip is 0.2 s. */
class KeyLedgerTest {
  private static final String ANSWERED =
      """
      C 1 start GA_Dash 1
      S 1.1 start GA_Dash 1; ack 1
      C 1.2 accept 1; ack 1
      """;

  private final Map<Integer, KeyLedger> keys = new HashMap<>();
  private final Map<Integer, Double> settledAt = new HashMap<>();

  private Match play(Played trace) {
    return trace.replay(
        model ->
            model
                .match()
                .onKeySettled(
                    key -> {
                      keys.put(key.number(), key);
                      settledAt.put(key.number(), model.match().now());
                    }));
  }

  @ParameterizedTest
  @CsvSource({"1, 2.4", "4, 5.4"})
  void anAnsweredKeySettlesARoundTripAndTheMarginAfterItsLastStep(double margin, double time) {
    play(Played.capture(ANSWERED).margin(margin));

    assertThat(settledAt.get(1)).isCloseTo(time, within(0.001));
    assertThat(keys.get(1).verdict()).isEqualTo(KeyLedger.Verdict.ACCEPTED);
    assertThat(keys.get(1).catchUp()).isEqualTo(KeyLedger.CatchUp.DIRECT);
  }

  @ParameterizedTest
  @CsvSource({"1, 6.2", "4, 13.8"})
  void anUnresolvedKeyWaitsThreeSettlingTimesAndAtLeastFiveSeconds(double margin, double time) {
    play(Played.capture(ANSWERED.replace("accept 1; ack 1", "accept 1")).margin(margin));

    assertThat(settledAt.get(1)).isCloseTo(time, within(0.001));
    assertThat(keys.get(1).isResolved()).isFalse();
  }

  @Test
  void aHitchPutsSettlingOff() {
    play(Played.capture(ANSWERED + "S 8 hitch duration=6"));

    assertThat(settledAt.get(1)).isCloseTo(8.4, within(0.001));
  }

  @Test
  void aVerdictThatALagSpikeHeldUpStillMeetsItsKey() {
    Match match = play(Played.capture(ANSWERED.replace("S 1.1", "S 9").replace("C 1.2", "C 9.1")));

    assertThat(keys.get(1).rounds()).isEqualTo(1);
    assertThat(keys.get(1).serverVerdict()).isNotNull();
    assertThat(match.clients().get(0).player().roundTrip()).isCloseTo(0.2, within(0.001));
  }

  @Test
  void laterWorkSettlesAKeyAgain() {
    play(Played.capture(ANSWERED + "C 9 apply GE_Late key=1 handle=7"));

    assertThat(keys.get(1).rounds()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"5.3, false", "5.4, true"})
  void aRootsRejectionReachesItsChildFromVersion54(String engine, boolean cascades) {
    play(
        Played.capture(
                """
                C 1 start GA_Leap 1; key.opened key=2 parent=1
                S 1.1 reject 1
                C 1.2 reject 1
                """)
            .engine(engine));

    assertThat(keys.get(2).rolledBackBy() != null).isEqualTo(cascades);
    assertThat(keys.get(2).isRefused()).isTrue();
    assertThat(keys.get(2).activation()).isSameAs(keys.get(1));
  }

  @ParameterizedTest
  @CsvSource({
    "5.3, 33, SWEPT",
    "5.3, 34, NONE",
    "5.4, 130, SWEPT",
    "5.4, 129, NONE",
    "5.5, 130, DROPPED"
  })
  void aLaterAckSweepsAnUnsentKeyAsTheEngineDoes(String engine, int later, KeyLedger.CatchUp how) {
    play(
        Played.capture(
                """
                C 1 key.opened key=1; apply GE_Cost key=1 handle=1
                C 2 start GA_Dash %1$d
                S 2.1 start GA_Dash %1$d; ack %1$d
                C 2.2 accept %1$d; ack %1$d
                """
                    .formatted(later))
            .engine(engine));

    assertThat(keys.get(1).catchUp()).isEqualTo(how);
  }

  @Test
  void twoClientsKeysOfOneNumberStayApart() {
    Match match =
        play(
            Played.capture(
                """
                C 1 start GA_Dash 1
                D 1 start GA_Dash 1 actor=ally
                S 1.1 start GA_Dash 1; ack 1; reject 1 actor=ally
                C 1.2 accept 1; ack 1
                D 1.2 reject 1 actor=ally
                """));

    // Each client also starts with one accepted key.
    assertThat(match.totals().total()).isEqualTo(4);
    assertThat(match.totals().accepted()).isEqualTo(3);
    assertThat(match.totals().rejected()).isEqualTo(1);
  }
}
