package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MissingCueTest {
  private static final String BACKSTAB =
      """
      C 1.0 start GA_Stab 1
      S 1.1 start GA_Stab 1; %s; ack 1
      C 1.2 accept 1; ack 1
      """;
  private static final String DROPPED =
      "S 1.0 Attempted to fire Rpc when no more RPCs are allowed this net update. Max:2 Cue:%s Instigator:None Component:Asc !%s";

  private static void check(String capture) {
    Script.capture(capture).check(new MissingCue());
  }

  @Test
  void serverOnlyCueInTheClientsWindow() {
    check(BACKSTAB.formatted("send Crit key=1 !swallowed-by-key"));
    check(BACKSTAB.formatted("send Crit !unknown"));
  }

  @Test
  void anEffectAndItsMulticastAreOneFinding() {
    check(BACKSTAB.formatted("apply GE_Crit key=1 cues=Crit !swallowed-by-key; send Crit key=1"));
  }

  @Test
  void serverOnlyEffectBesideAPredictedCost() {
    String trace =
        """
        C 1.0 start GA_Rage 1; apply GE_Cost handle=4 key=1
        S 1.1 start GA_Rage 1; apply GE_Rage handle=1 key=1 cues=Rage; ack 1
        C 1.2 accept 1; copy GE_Rage handle=5 key=1 cues=Rage%s; ack 1; remove 4
        """;
    check(trace.formatted(" !swallowed-by-prediction"));
    check(trace.formatted("; play Rage event=WhileActive"));
    check(trace.formatted(" inhibited=true"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "send Crit key=0",
        "send Crit key=7 serverKey=true",
        "send Crit key=1 actor=far client=client",
        "send Crit key=1 event=Removed"
      })
  void notSwallowed(String sent) {
    check(BACKSTAB.formatted(sent));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "C 1.3 play Crit",
        "C 1.3 actor avatar=null",
        "C 1.3 actor.gone",
        "C 1.3 dropped count=1"
      })
  void notMissedWhen(String then) {
    check(BACKSTAB.formatted("send Crit key=1") + then);
  }

  @Test
  void aPredictedCueIsRightlySkipped() {
    check(
        "C 1.0 start GA_Stab 1; play Crit\nS 1.1 start GA_Stab 1; send Crit key=1; ack 1\nC 1.2 accept 1; ack 1");
  }

  @Test
  void aTraceThatEndsTooSoon() {
    Script.capture(BACKSTAB.formatted("send Crit key=1")).endingAt(1.5).check(new MissingCue());
  }

  @Test
  void theThirdMulticastIsOneFindingForAllClients() {
    check(
        """
        S 1.0 send Flash; send Smoke; send Debris !throttled
        C 1.1 play Flash; play Smoke
        D 1.1 play Flash; play Smoke
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"actor avatar=null", "actor.gone"})
  void aDeathAfterTheCueWasDueExcusesNothing(String death) {
    String burst = "S 1.0 send A; send B; send Z%s\nC 1.1 play A; play B%s\nC %s " + death;
    check(burst.formatted(" !throttled", "", 1.5));
    check(burst.formatted("", "", 1.4));
    check(burst.formatted("", "; play Z", 1.5));
    check(BACKSTAB.formatted("send Crit key=1 !swallowed-by-key") + "C 1.6 " + death);
    check(BACKSTAB.formatted("send Crit key=1") + "C 1.6 play Crit; " + death);
  }

  @Test
  void separateSourcesThatMeetAreANote() {
    check(
        """
        S 1.0 send Hit source=foe; send Hit source=ally; send Hit source=foe !throttled/note
        C 1.1 play Hit; play Hit
        """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "S 1.0 send A; send B; send Z\nC 1.1 play A; play B; play Z",
        "S 1.0 send A; send B; send Z actor=foe",
        "S 1.0 send A frame=3; send B frame=3\nS 2.0 tag tag=T count=1 frame=4\nS 3.0 send Z frame=3",
        "S 1.0 send A; send B\nS 1.1 send Z",
        "S 1.0 send A; send B; apply GE_Z cues=Z; send Z",
        "S 1.0 apply GE_All cues=A,B,Z; send A; send B; send Z"
      })
  void notThrottled(String trace) {
    check(trace);
  }

  @Test
  void playsAreRememberedThroughAFloodOfOthers() {
    check("S 1.0 send A; send B; send Z\nC 1.1 play A; play B; play Z" + "; play Y".repeat(20_000));
  }

  @Test
  void aRaisedLimit() {
    Script.capture("S 1.0 send A; send B; send Z")
        .header(",\"records\":[\"cues\"],\"cvars\":{\"net.MaxRPCPerNetUpdate\":\"3\"}")
        .check(new MissingCue());
  }

  @Test
  void theEnginesWarningIsReportedOnce() {
    assertThat(
            Script.logs(DROPPED.formatted("Cue.Debris", "throttled"))
                .check(new MissingCue(), new EngineWarning()))
        .extracting(Finding::subject)
        .containsExactly("Cue.Debris");
    Script.logs(DROPPED.formatted("Cue.Debris", "logged")).check(new EngineWarning());
    Script.logs(DROPPED.formatted("Default__GE_Hit_C", "logged"))
        .check(new MissingCue(), new EngineWarning());
  }

  @Test
  void aListedCueInLogs() {
    String trace =
        """
        C 1.0 sent 1;%s activated GA_Aura 1
        S 1.1 LogGameplayCues: VeryVerbose: Asc.ActiveGameplayCues::AddCue Cue.Aura [1/0]%s; accept GA_Aura 1
        C 1.2 accept GA_Aura 1; ack 1
        """;
    Script.logs(trace.formatted("", " !swallowed-by-key")).check(new MissingCue());
    Script.logs(trace.formatted(" play Cue.Aura OnActive;", "")).check(new MissingCue());
  }

  @Test
  void coverage() {
    assertThat(Script.capture("").coverage(new MissingCue()).isFull()).isTrue();
    assertThat(Script.logs("").coverage(new MissingCue()).state())
        .isEqualTo(Coverage.State.PARTIAL);
  }

  @Test
  void theEnginesWarningIsANoteWhileAClientIsFrozen() {
    Script.logs("C 0.5 ack 32700\n" + DROPPED.formatted("Cue.Fire", "throttled"))
        .check(new MissingCue());
    // The frame counter of this notation runs at 100 a second and wraps, so here it moves by one.
    Script.logs(
            "C 0.5 ack 32700\n"
                + DROPPED.formatted("Cue.Fire", "throttled/note")
                + "\nC 10.51 ack 32700")
        .check(new MissingCue());
  }

  @Test
  void hitsThatAStallBroughtTogetherAreANote() {
    Script.capture(
"""
S 1.1 start GA_Fire 1 actor=ally; ack 1 actor=ally; start GA_Fire 2 actor=ally; ack 2 actor=ally
S 1.1 send Cue.Hurt key=0; send Cue.Hurt key=0; send Cue.Hurt key=0 !throttled/note
C 1.2 play Cue.Hurt; play Cue.Hurt
""")
        .check(new MissingCue());
  }
}
