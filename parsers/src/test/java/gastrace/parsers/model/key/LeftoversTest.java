package gastrace.parsers.model.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.model.Played;
import java.util.List;
import org.junit.jupiter.api.Test;

class LeftoversTest {
  private static final String PREDICTED =
      """
      C 1 start GA_Buff 1; apply GE_Buff key=1 handle=5
      S 1.1 start GA_Buff 1; ack 1
      C 1.2 accept 1; ack 1
      """;

  @Test
  void anEffectIsLeftOverOneSettlingTimeAfterItsKeyCaughtUp() {
    assertThat(Played.capture(PREDICTED + "C 2.35 remove 5").records(Leftover.ALL)).isEmpty();
    assertThat(Played.capture(PREDICTED + "C 2.45 remove 5").records(Leftover.ALL))
        .extracting(left -> left.effect().name(), Leftover::kind, Leftover::basis)
        .containsExactly(tuple("GE_Buff", Leftover.Kind.NOT_REMOVED, Completeness.COMPLETE));
  }

  @Test
  void aStreamThatEndsBeforeTheEffectWasDueShowsNoLeftover() {
    assertThat(Played.capture(PREDICTED).endingAt(2.3).records(Leftover.ALL)).isEmpty();
    assertThat(Played.capture(PREDICTED).endingAt(2.5).records(Leftover.ALL)).hasSize(1);
  }

  @Test
  void aLogMustShowThatTheTargetOutlivedTheAck() {
    String hit =
        """
        C 1 sent 1; added GE_Hit 5 1; set Health 10 0; applied GE_Hit; activated GA_Hit 1
        C 1.2 %s GA_Hit 1; ack 1
        """;
    String accepted = hit.formatted("accept");
    assertThat(bases(Played.logs(accepted))).isEmpty();
    assertThat(bases(Played.logs(accepted + "C 1.3 copy GE_Hit 6 1 0")))
        .containsExactly(Completeness.COMPLETE);

    assertThat(bases(Played.logs(hit.formatted("reject")))).containsExactly(Completeness.UNCERTAIN);
  }

  @Test
  void aKeyWhoseEffectOpensTheRecordingIsNotSaidToBeUnsent() {
    String applied = "C %s apply GE_Buff key=32699 handle=5\nC 4 ack 32702";
    assertThat(
            Played.capture(applied.formatted(0.1))
                .only("C")
                .without('C', "32700")
                .records(Leftover.ALL))
        .extracting(Leftover::kind, Leftover::basis)
        .containsExactly(tuple(Leftover.Kind.NEVER_SENT, Completeness.COMPLETE));
    assertThat(
            Played.capture(applied.formatted(0))
                .only("C")
                .without('C', "32700")
                .records(Leftover.ALL))
        .extracting(Leftover::kind, Leftover::basis)
        .containsExactly(tuple(Leftover.Kind.ACK_LOST, Completeness.UNCERTAIN));
  }

  private static List<Completeness> bases(Played played) {
    return played.only("C").records(Leftover.ALL).stream().map(Leftover::basis).toList();
  }

  @Test
  void aMontageMustStopWithinOneSettlingTimeOfARejectionThatItsAckOvertook() {
    String rejected =
        """
        C 1 start GA_Swing 1; montage.started montage=AM_Swing key=1
        S 1.1 reject 1; ack 1
        C 1.2 ack 1; reject 1
        C %s montage.stopped montage=AM_Swing
        """;
    assertThat(Played.capture(rejected.formatted(2.35)).records(OvertakenRejection.ALL)).isEmpty();
    assertThat(Played.capture(rejected.formatted(2.45)).records(OvertakenRejection.ALL))
        .extracting(OvertakenRejection::montage)
        .containsExactly("AM_Swing");
  }

  @Test
  void anAckLosesItsSlotOnlyToOneThatFollowsWithinASettlingTime() {
    String keys =
        """
        C 1 key.opened key=1; key.sent key=1
        S 1.1 ack 1
        C %s key.opened key=33; key.sent key=33
        S %s ack 33
        C %s ack 33
        """;
    assertThat(Played.capture(keys.formatted(2.15, 2.25, 2.35)).records(LostAck.ALL))
        .extracting(lost -> lost.key().number(), lost -> lost.rival().event().key())
        .containsExactly(tuple(1, 33));
    assertThat(Played.capture(keys.formatted(2.25, 2.35, 2.45)).records(LostAck.ALL)).isEmpty();
  }
}
