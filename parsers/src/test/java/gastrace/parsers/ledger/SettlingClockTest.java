package gastrace.parsers.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gastrace.parsers.event.Stall;
import gastrace.parsers.model.Played;
import org.junit.jupiter.api.Test;

/** Which stretches of a match stop a client's clock. The round trip is 0.2 s. */
class SettlingClockTest {
  private static SettlingClock clock(String trace, String client) {
    return Played.capture(trace).replay(model -> {}).clients().stream()
        .filter(stream -> stream.name().equals(client))
        .findFirst()
        .orElseThrow()
        .clock();
  }

  private static void assertStall(String trace, Stall.Kind kind, double from, double to) {
    Stall stall = clock(trace, "client").stallIn(0, 30);
    assertThat(stall).isNotNull();
    assertThat(stall.kind()).isEqualTo(kind);
    assertThat(stall.from()).isCloseTo(from, within(0.01));
    assertThat(stall.to()).isCloseTo(to, within(0.01));
  }

  private static void assertNoStall(String trace) {
    assertThat(clock(trace, "client").stallIn(0, 30)).isNull();
  }

  @Test
  void aServersHitchStopsEveryClientAndAClientsOnlyItsOwn() {
    String trace =
        """
        D 1 tag tag=A count=1 actor=ally
        S 5 hitch duration=2
        D 12 hitch duration=3
        """;
    assertThat(clock(trace, "client").between(0, 20)).isCloseTo(18, within(0.01));
    assertThat(clock(trace, "second").between(0, 20)).isCloseTo(15, within(0.01));
  }

  @Test
  void aLateVerdictIsALagSpike() {
    String trace =
        """
        C 1 start GA_Dash 1
        S 1.1 start GA_Dash 1; ack 1
        C %s accept 1; ack 1
        """;
    assertStall(trace.formatted(5), Stall.Kind.LAG_SPIKE, 1.2, 5);
    assertStall(trace.formatted(1.75), Stall.Kind.LAG_SPIKE, 1.2, 1.75);
    assertNoStall(trace.formatted(1.65));
  }

  @Test
  void anAckMayWaitASecondForItsNetUpdate() {
    String trace =
        """
        C 1 start GA_Dash 1
        S 1.1 start GA_Dash 1; ack 1
        C %s ack 1
        """;
    assertNoStall(trace.formatted(2.3));
    assertStall(trace.formatted(2.5), Stall.Kind.LAG_SPIKE, 1.2, 2.5);
  }

  @Test
  void aSilenceIsALagSpikeOnlyIfItEndsWithOldNews() {
    String trace =
        """
        S %s value Health 90 90
        C 9 value Health 90 90 cause=replicated
        """;
    assertStall(trace.formatted(3), Stall.Kind.LAG_SPIKE, 3, 9);
    assertNoStall(trace.formatted(8.9));
  }

  @Test
  void aValueThatIsLateWhileOthersArriveIsNoLagSpike() {
    assertNoStall(
        """
        S 3 value Health 90 90
        S 3.9 value Mana 1 1
        C 4 value Mana 1 1 cause=replicated
        S 4.9 value Mana 2 2
        C 5 value Mana 2 2 cause=replicated
        C 5.5 value Health 90 90 cause=replicated
        """);
  }

  @Test
  void aSendThatNothingEverFollowsIsADisconnect() {
    assertStall("C 4 start GA_Dash 1", Stall.Kind.DISCONNECT, 0.3, 20);
  }

  @Test
  void aTimeoutReachesBackToTheLastThingHeard() {
    assertStall("C 15 timeout", Stall.Kind.DISCONNECT, 0.3, 15);
  }

  @Test
  void aValueThatStopsComingWithAllElseIsADisconnect() {
    String trace =
        """
        S 1 value Health 100 100
        C 1.1 value Health 100 100 cause=replicated
        S 6 value %s
        """;
    assertStall(trace.formatted("Health 90 90"), Stall.Kind.DISCONNECT, 1.1, 20);
    assertNoStall(trace.formatted("Health 100 100"));
    assertNoStall(trace.formatted("ServerOnly 90 90"));
  }

  @Test
  void aLostAckAfterAHeardVerdictIsNoStall() {
    assertNoStall(
        """
        C 1 start GA_Dash 1
        S 1.1 start GA_Dash 1; ack 1
        C 1.2 accept 1
        """);
  }

  @Test
  void aLagSpikeIsFoundWhenTheNewestKeysAckIsReadFirst() {
    // The client hears the server all along, and only its own packets are held up.
    String trace =
        """
        C 1 start GA_Dash 1
        C 2 value Mana 1 1 cause=replicated
        C 3 value Mana 2 2 cause=replicated
        C 4 value Mana 3 3 cause=replicated
        C 4.8 start GA_Jump 2
        C 5 %s
        """;
    assertStall(trace.formatted("ack 1; ack 2"), Stall.Kind.LAG_SPIKE, 1.2, 5);
    assertStall(trace.formatted("ack 2; ack 1"), Stall.Kind.LAG_SPIKE, 1.2, 5);
  }
}
