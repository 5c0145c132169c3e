package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Coverage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyProtocolTest {
  private static final String TWO_SENT =
      "C 1.0 key.opened key=1; key.sent key=1; key.opened key=33; key.sent key=33\n";
  private static final String ALLY_CASTS =
      """
      D 1.0 start GA_Buff 7 actor=ally
      S 1.1 start GA_Buff 7 actor=ally; apply GE_Buff handle=1 key=7 actor=ally; ack 7 actor=ally
      D 1.2 accept 7 actor=ally; copy GE_Buff handle=1 key=7 actor=ally; ack 7
      """;

  private static void check(String capture) {
    Script.capture(capture).check(new KeyProtocol(), new OrphanedKey());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "S 1.1 ack 1 !slot-overwritten; ack 33\nC 1.2 ack 33",
        "S 1.1 ack 1 !slot-overwritten\nS 1.2 ack 33\nC 1.3 ack 33",
        "S 1.1 ack 33\nC 1.2 ack 33 !unknown"
      })
  void anAckLosesItsSlot(String then) {
    check(TWO_SENT + then);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "S 1.1 ack 1\nS 1.15 ack 33\nC 1.2 ack 1\nC 1.25 ack 33",
        "S 1.1 ack 1\nS 1.15 ack 33\nC 1.2 ack 33\nC 1.25 ack 1",
        "S 1.1 ack 1; ack 1\nC 1.2 ack 1",
        "S 1.1 ack 1\nS 1.15 ack 33",
        "S 1.1 ack 1\nS 1.15 ack 33\nC 1.2 dropped count=1; ack 33",
        "S 1.1 ack 1; ack 33 actor=foe client=client\nC 1.2 ack 1; ack 33"
      })
  void aSlotIsMerelyUsedTwice(String then) {
    check(TWO_SENT + then);
  }

  @Test
  void aDeniedKeyNeverHadAnAck() {
    check(
        "C 1.0 start GA_A 1; start GA_B 33\nS 1.1 reject 1; start GA_B 33; ack 33\nC 1.2 reject 1; accept 33; ack 33");
  }

  @Test
  void aServerKeyTakesTheSlot() {
    check(
        "C 1.0 key.opened key=1; key.sent key=1\nS 1.1 ack 1 !server-key-in-ring; ack 65 serverKey=true");
  }

  @Test
  void workLeftBehindIsTheOrphanRules() {
    check(
        """
        C 1.0 key.opened key=1; key.sent key=1; apply GE_Cost handle=5 key=1 !ack-lost; key.opened key=33; key.sent key=33
        S 1.1 ack 1; ack 33
        C 1.2 ack 33
        """);
  }

  @Test
  void overwrittenInLogs() {
    Script.logs("C 1.0 sent 1 !slot-overwritten; sent 33\nS 1.1 ack 1; ack 33\nC 1.2 ack 33")
        .check(new KeyProtocol());
  }

  @Test
  void aDeepChainIsOneFindingAlsoAcrossTheWrap() {
    check(
        "C 1.0 key.opened key=32760; key.opened key=13 parent=32760 !chain-too-deep; key.opened key=14 parent=13");
    Script.logs(
            "C 1.0 sent 1; added GE_Deep 5 21/1 !chain-too-deep; applied GE_Deep; activated GA_Chain 1")
        .check(new KeyProtocol());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "C 1.0 key.opened key=1; key.opened key=20 parent=1",
        "C 1.0 key.opened key=1; key.opened key=50",
        "C 1.0 key.opened key=1\nC 2.0 key.opened key=50 parent=1"
      })
  void notDeep(String trace) {
    check(trace);
  }

  @Test
  void anotherClientsKey() {
    check(ALLY_CASTS + "C 1.2 copy GE_Buff handle=1 key=7 actor=ally !foreign-key");
  }

  @ParameterizedTest
  @ValueSource(strings = {"key=0", "key=7 serverKey=true", "key=8"})
  void notAnotherClientsKey(String key) {
    check(ALLY_CASTS + "C 1.2 copy GE_Buff handle=1 actor=ally " + key);
  }

  @Test
  void twoPlayersUseOneNumberOnOneTarget() {
    check(
        """
        C 1.0 start GA_Mark 7
        D 1.0 start GA_Mark 7 actor=ally
        S 1.1 start GA_Mark 7; apply GE_Mark handle=1 key=7 actor=foe source=hero; ack 7
        S 1.12 start GA_Mark 7 actor=ally; apply GE_Mark handle=2 key=7 actor=foe source=ally; ack 7 actor=ally
        C 1.2 accept 7; copy GE_Mark handle=1 key=7 actor=foe; ack 7
        D 1.2 accept 7 actor=ally; copy GE_Mark handle=1 key=7 actor=foe; ack 7
        """);
  }

  @Test
  void coverage() {
    assertThat(Script.capture("").coverage(new KeyProtocol()).isFull()).isTrue();
    assertThat(Script.capture("").only("C").coverage(new KeyProtocol()).state())
        .isEqualTo(Coverage.State.PARTIAL);
    assertThat(Script.logs("").coverage(new KeyProtocol()).state())
        .isEqualTo(Coverage.State.PARTIAL);
  }

  @Test
  void activationsThatReachALoneServerTogetherWereHeldUp() {
    String trace = "S 4.1 start GA_One 1; ack 1 !slot-overwritten%s; ack 33";
    Script.capture(trace.formatted("/note; start GA_Two 2; ack 2"))
        .only("S")
        .check(new KeyProtocol());
    Script.capture(trace.formatted("")).only("S").check(new KeyProtocol());
  }

  @Test
  void activationsThatComeTogetherAfterTheClientsStreamEndsWereHeldUp() {
    Script.capture(
            "S 4.1 start GA_One 1; ack 1 !slot-overwritten/note; start GA_Two 2; ack 2; ack 33")
        .without('C', "\"ev\":\"end\"")
        .check(new KeyProtocol());
  }
}
