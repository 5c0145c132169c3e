package gastrace.parsers.model.cue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Played;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CueRecordsTest {
  private static final String SLAM =
      """
      C 1.0 start GA_Slam 1; play Slam key=1 origin=predicted actor=foe
      S 1.1 start GA_Slam 1; ack 1
      C 1.2 accept 1; ack 1
      S %s send Slam key=0 actor=foe%s
      C %s play Slam origin=replicated actor=foe
      """;

  private static List<RepeatedCue> repeats(String capture) {
    return Played.capture(capture).records(RepeatedCue.ALL);
  }

  @Test
  void aPredictionAndItsEchoShareOneTrigger() {
    assertThat(repeats(SLAM.formatted(1.5, "", 1.6)))
        .singleElement()
        .satisfies(
            repeat -> {
              assertThat(repeat.first().own()).isTrue();
              assertThat(repeat.second().own()).isFalse();
              assertThat(repeat.trigger()).isNotNull().isSameAs(repeat.sent());
              assertThat(repeat.keyedTrigger()).isNull();
              assertThat(repeat.basis()).isEqualTo(Completeness.COMPLETE);
            });
  }

  @ParameterizedTest
  @CsvSource({"2.15, 2.25, 1", "2.25, 2.35, 0"})
  void aTriggerOnATargetCountsForOneSettlingTime(double sent, double played, int repeats) {
    assertThat(repeats(SLAM.formatted(sent, "", played))).hasSize(repeats);
  }

  @Test
  void eachPlayComesFromItsOwnSendingOrTheEffectInItsFrame() {
    String trace =
        """
        S 1.0 send Hit
        S 1.05 send Hit
        C 1.1 play Hit
        C 1.15 play Hit
        S 2.0 apply GE_Aura handle=1 cues=Aura
        C 2.1 copy GE_Aura handle=5 cues=Aura; play Aura event=OnActive
        C 3.1 play Aura event=Removed; remove 5
        C 4.0 play Step
        """;
    assertThat(Played.capture(trace).records(CueDelivery.Source.ALL))
        .extracting(link -> Math.round(1000 * (link.play().time() - link.source().time())))
        .containsExactly(100L, 100L, 0L, 0L);
  }

  @Test
  void aTriggerOutlivesItsActorOnTheServer() {
    assertThat(repeats(SLAM.formatted(1.5, "; actor.gone actor=foe", 1.6))).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"2.25, 0", "2.35, 1"})
  void aKeyedCueIsAwaitedForOneSettlingTime(double played, int skipped) {
    String trace =
        """
        C 1.0 start GA_Stab 1
        S 1.1 start GA_Stab 1; send Crit key=1; ack 1
        C 1.2 accept 1; ack 1
        C %s play Crit
        """;
    assertThat(Played.capture(trace.formatted(played)).records(SkippedCue.ALL)).hasSize(skipped);
  }

  @ParameterizedTest
  @CsvSource({"2.15, second", "2.25, client second"})
  void theVictimsOfTheThrottleAreThoseWithNoPlayInTime(double played, String victims) {
    String trace =
        """
        S 1.0 send A; send B; send Z
        C 1.1 play A; play B
        D 1.1 play A; play B
        C 2.0 value Mana 1 1 cause=replicated
        C %s play Z
        """;
    assertThat(Played.capture(trace.formatted(played)).records(ThrottledCue.ALL))
        .singleElement()
        .satisfies(
            throttled ->
                assertThat(throttled.victims())
                    .extracting(StreamState::name)
                    .containsExactlyInAnyOrder(victims.split(" ")));
  }

  @Test
  void aRemovalIsAwaitedUntilItCouldHaveBeenSentAgain() {
    String trace =
        """
        S 1.0 send Aura event=WhileActive via=list actor=foe
        C 1.1 play Aura event=WhileActive actor=foe
        S 3.0 send Aura event=Removed via=list actor=foe
        C 3.5 copy GE_Other handle=9
        C %s play Aura event=Removed actor=foe
        """;
    assertThat(Played.capture(trace.formatted(4.75)).records(ActiveCue.STUCK)).isEmpty();
    assertThat(Played.capture(trace.formatted(4.85)).records(ActiveCue.STUCK))
        .singleElement()
        .satisfies(stuck -> assertThat(stuck.overdue()).isCloseTo(1.8, within(0.01)));
  }
}
