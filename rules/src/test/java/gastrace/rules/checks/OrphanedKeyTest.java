package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Coverage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrphanedKeyTest {
  private static final String CHAIN =
      """
      C 1.0 start GA_One 1; start GA_Two 2 parent=1; apply GE_Two handle=5 key=2
      """;

  private static void check(Script script) {
    script.check(
        new OrphanedKey(), new PhantomAttribute(), new DoublePlayedCue(), new EngineWarning());
  }

  private static void check(String capture) {
    check(Script.capture(capture));
  }

  @Test
  void childAcceptedAfterItsParentsRejection() {
    check(
        CHAIN
            + """
        S 1.1 reject 1 !child-accepted; ack 1; start GA_Two 2; apply GE_Two handle=1 key=2; ack 2
        C 1.2 reject 1; remove 5; accept 2; copy GE_Two handle=6 key=2; ack 1; ack 2
        """);
  }

  @Test
  void aChildsReplayedCueIsNotASecondFinding() {
    check(
        """
        C 1.0 start GA_One 1; start GA_Two 2 parent=1; apply GE_Two handle=5 key=2 cues=Glow; play Glow event=OnActive
        S 1.1 reject 1 !child-accepted; ack 1; start GA_Two 2; apply GE_Two handle=1 key=2 cues=Glow; ack 2
        C 1.2 reject 1; remove 5; accept 2
        C 1.3 copy GE_Two handle=6 key=2 cues=Glow; play Glow event=OnActive; ack 1; ack 2
        """);
  }

  @Test
  void childKnownOnlyByItsRoot() {
    check(
        Script.logs(
                """
        C 1.0 sent 1; activated GA_Two 2/1; activated GA_One 1
        C 1.2 reject GA_One 1 !child-accepted; accept GA_Two 2; ack 1; ack 2
        """)
            .only("C"));
  }

  @Test
  void aLogShowsTheMiddleOfAChainByTheOrderOfItsLines() {
    check(
        Script.logs(
                """
        C 1.0 sent 1; activated GA_Three 3/1; activated GA_Two 2/1; activated GA_One 1
        C 1.2 accept GA_One 1; reject GA_Two 2 !child-accepted; accept GA_Three 3; ack 1; ack 2; ack 3
        """)
            .only("C"));
  }

  @Test
  void unlinkedChildOfAnOldEngine() {
    check(
        Script.capture(
                """
        C 1.0 start GA_One 1; key.opened key=2 parent=1; apply GE_Stance handle=5 key=2 !child-not-linked
        S 1.1 reject 1; ack 1
        C 1.2 reject 1; ack 1
        """)
            .engine("5.3"));
  }

  @Test
  void keyNeverSentEvenIfItsEffectExpiresOrMovesAValue() {
    check(
        """
        C 1.0 key.opened key=1; apply GE_Short handle=5 key=1 mods=Mana:AddBase:-5 !key-never-sent
        C 1.5 remove 5
        """);
  }

  @Test
  void theEnginesOwnWarningIsTheSameFinding() {
    check(
        Script.logs(
            """
        C 1.0 added GE_Stance 5 1 !key-never-sent; applied GE_Stance
        C 1.0 No key based off PredictionKey 1 was communicated to the server during ScopedPredictionWindow. The PredictionKey has bound callbacks that can never be called (leak).
        """));
  }

  @Test
  void ackLost() {
    check(
        """
        C 1.0 start GA_One 1; apply GE_One handle=5 key=1 !ack-lost
        S 1.1 start GA_One 1; ack 1
        C 1.2 accept 1
        """);
  }

  @Test
  void aTraceThatEndsBeforeTheDeadlineOnlySuspects() {
    check(
        Script.capture(
                """
        C 1.0 start GA_One 1; apply GE_One handle=5 key=1 !ack-lost/warning
        S 1.1 start GA_One 1; ack 1
        C 1.2 accept 1
        """)
            .endingAt(5));
  }

  @Test
  void aLateSweepDoesNotHideALostAck() {
    check(
        Script.capture(
                """
        C 1.0 key.opened key=1; key.sent key=1; apply GE_One handle=5 key=1 !ack-lost
        C 4.0 start GA_Two 33
        S 4.1 start GA_Two 33; ack 33
        C 4.2 accept 33; ack 33; remove 5
        """)
            .engine("5.3"));
  }

  @Test
  void anOldLogPutsAnEffectThatOutlivesACatchUpDownToAKeyThatItDoesNotPrint() {
    check(
        Script.logs(
                """
        C 1.0 ::CallServerTryActivateAbility 41 1 [7/0]; Applied Default__GE_Stance_C !unsent-child/warning
        C 1.2 ack 7
        """)
            .engine("5.3"));
  }

  @Test
  void unsentParentBefore55() {
    check(
        Script.capture(
                """
        C 1.0 key.opened key=1; apply GE_Outer handle=5 key=1 !unsent-parent; start GA_Two 2 parent=1
        S 1.1 start GA_Two 2; ack 2
        C 1.2 accept 2; ack 2
        """)
            .engine("5.4"));
  }

  @Test
  void unsentChildWithoutDownwardCatchUp() {
    check(
        Script.capture(
                """
        C 1.0 start GA_One 1; key.opened key=2 parent=1; apply GE_Inner handle=5 key=2 !unsent-child
        S 1.1 start GA_One 1; ack 1
        C 1.2 accept 1; ack 1
        """)
            .header(
                ",\"records\":[\"keys\",\"effects\"],\"cvars\":{\"AbilitySystem.PredictionKey.DepChainBehavior\":2}"));
  }

  @Test
  void tagGrantedUnderAResolvedKeyHoweverLongAgo() {
    check(
        """
        C 1.0 start GA_One 1
        S 1.1 start GA_One 1; ack 1
        C 1.2 accept 1; ack 1
        C 9.0 apply GE_Stance handle=5 key=1 !stale-key
        """);
  }

  @Test
  void montageSurvivesARejectionThatTheAckOvertook() {
    String overtaken =
        """
        C 1.0 start GA_One 1; montage.started montage=AM_Swing key=1%s
        S 1.1 reject 1; ack 1
        C 1.2 ack 1
        C 1.4 reject 1%s
        """;
    check(overtaken.formatted(" !rejection-overtaken", ""));
    check(overtaken.formatted("", "; montage.stopped montage=AM_Swing"));
  }

  @Test
  void onlySuspectedIfTheCaptureDoesNotSayWhatItRecords() {
    check(
        Script.capture(
                "C 1.0 key.opened key=1; apply GE_One handle=5 key=1 !key-never-sent/warning")
            .header(""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // An unresolved key with no side effects.
        "C 1.0 key.opened key=1",
        // The outer key of a batch.
        """
    C 1.0 key.opened key=1; start GA_Fire 2 parent=1; apply GE_Cost handle=5 key=2
    S 1.1 start GA_Fire 2; ack 2
    C 1.2 accept 2; ack 2; remove 5
    """,
        // A target-data key, with no verdict, resolved by cascade.
        """
    C 1.0 start GA_Fire 1; key.opened key=2 parent=1; apply GE_Hit handle=5 key=2
    S 1.1 start GA_Fire 1; ack 1
    C 1.2 accept 1; ack 1; remove 5
    """,
        // Reject, then catch-up.
        """
    C 1.0 start GA_One 1; apply GE_One handle=5 key=1
    S 1.1 reject 1; ack 1
    C 1.2 remove 5; reject 1
    C 1.3 ack 1
    """,
        // An early rejection, which is never acknowledged, and the engine's complaint about it.
        """
    C 1.0 start GA_One 1; apply GE_One handle=5 key=1
    C 1.2 remove 5; reject 1
    C 9.0 engine.warning name=stale-key key=1 text=UnAck'd
    """,
        // A rejected child under an accepted parent.
        CHAIN
            + """
    S 1.1 start GA_One 1; ack 1; reject 2; ack 2
    C 1.2 accept 1; remove 5; reject 2; ack 1; ack 2
    """,
        // Parent and child both rejected.
        CHAIN
            + """
    S 1.1 reject 1; ack 1; reject 2; ack 2
    C 1.2 remove 5; reject 1; reject 2; ack 1; ack 2
    """,
        // A later combo step is a root of its own, and its ack removes its work.
        """
    C 1.0 start GA_One 1
    C 1.1 start GA_Two 2; apply GE_Two handle=5 key=2
    S 1.1 reject 1; ack 1
    S 1.2 start GA_Two 2; ack 2
    C 1.2 reject 1; ack 1
    C 1.3 accept 2; ack 2; remove 5
    """,
        // Server keys.
        """
    S 1.0 ability.activated ability=GA_Bot key=1 serverKey=true actor=foe; apply GE_One handle=1 key=1 serverKey=true
    C 1.1 copy GE_One handle=5 key=1 serverKey=true
    """,
        // A wrap, a gap, and acks out of order.
        """
    C 1.0 start GA_One 32767; apply GE_One handle=5 key=32767; start GA_Two 3; apply GE_Two handle=6 key=3
    S 1.1 start GA_One 32767; ack 32767; start GA_Two 3; ack 3
    C 1.2 accept 32767; accept 3; ack 3; remove 6
    C 1.4 ack 32767; remove 5
    """,
        // An ack that takes seconds.
        """
    C 1.0 start GA_One 1; apply GE_One handle=5 key=1
    S 1.1 start GA_One 1; ack 1
    C 1.2 accept 1
    C 4.0 ack 1; remove 5
    """,
        // A key in flight at the end.
        """
    C 19.0 start GA_One 1; apply GE_One handle=5 key=1
    S 19.1 start GA_One 1; ack 1
    C 19.2 accept 1
    """,
        // A connection that died.
        "C 1.0 start GA_One 1; apply GE_One handle=5 key=1",
        // Events lost where the ack would be.
        """
    C 1.0 start GA_One 1; apply GE_One handle=5 key=1
    S 1.1 start GA_One 1; ack 1
    C 1.2 accept 1
    C 1.5 dropped count=2
    """,
        // An actor destroyed before its ack.
        """
    C 1.0 start GA_One 1; apply GE_One handle=5 key=1
    S 1.1 start GA_One 1; ack 1; actor.gone
    C 1.2 accept 1; actor.gone
    """,
        // Another client's key of the same number is rejected.
        CHAIN
            + """
    D 1.0 start GA_One 1 actor=ally
    S 1.1 reject 1 actor=ally; start GA_One 1; ack 1; start GA_Two 2; ack 2
    C 1.2 accept 1; accept 2; ack 1; ack 2; remove 5
    D 1.2 reject 1 actor=ally
    """
      })
  void leavesAlone(String healthy) {
    check(healthy);
  }

  @Test
  void aServerThatPrintsNoBaseDoesNotUnlinkTheChild() {
    check(
        Script.logs(
            """
        C 1.0 sent 1; added GE_Hit 5 2/1; applied GE_Hit; activated GA_Fire 1
        S 1.1 accept GA_Fire 1; executed GE_Hit; ack 2
        C 1.2 accept GA_Fire 1; ack 1; remove GE_Hit 5; ack 2
        """));
  }

  @Test
  void travelEndsEffectsWithoutALine() {
    check(
        Script.logs(
                """
        C 1.0 sent 1; added GE_One 5 1; applied GE_One; activated GA_One 1
        C 1.2 accept GA_One 1; LogLoad: LoadMap: /Game/Maps/Lobby
        """)
            .only("C"));
  }

  @Test
  void aClientAloneIsEnoughAndAServerAloneIsNot() {
    assertThat(Script.logs("").only("C").coverage(new OrphanedKey()).state())
        .isEqualTo(Coverage.State.FULL);
    assertThat(Script.logs("").only("S").coverage(new OrphanedKey()).state())
        .isEqualTo(Coverage.State.NONE);
  }

  @Test
  void aCascadeShowsTheParentWhereKeysNameOnlyTheirRoot() {
    String chain =
        """
        C 1.0 start GA_Opener 1; start GA_Link 2 root=1; start GA_Finisher 3 root=1%s
        S 1.1 start GA_Opener 1; reject 2; start GA_Finisher 3; ack 1; ack 2; ack 3
        C 1.2 key.rejected key=2%s; ack 1; ack 2; ack 3
        """;
    Script.capture(chain.formatted(" !child-accepted", "; key.rejected key=3"))
        .check(new OrphanedKey());
    // Without the cascade, the two are siblings.
    Script.capture(chain.formatted("", "")).check(new OrphanedKey());
  }

  @Test
  void aCascadeShowsTheParentIfTheServerAcceptsTheChildAfterIt() {
    Script.capture(
            """
            C 1.0 start GA_Opener 1; start GA_Link 2 root=1; start GA_Finisher 3 root=1 !child-accepted
            S 1.1 start GA_Opener 1; reject 2; ack 1; ack 2
            C 1.2 key.rejected key=2; key.rejected key=3; ack 1; ack 2
            S 1.3 start GA_Finisher 3; ack 3
            """)
        .check(new OrphanedKey());
  }

  @Test
  void anAckThatAHitchOverwroteIsANote() {
    String trace =
        """
      C 1.0 start GA_Dash 1; apply GE_Buff handle=5 key=1 !ack-lost%s
      C 4.0 start GA_Fire 33
      %s
      S 4.1 start GA_Dash 1; ack 1; start GA_Fire 33; ack 33
      C 4.2 ack 33
      """;
    Script.capture(trace.formatted("/note", "S 4.1 hitch duration=3.1")).check(new OrphanedKey());
    Script.capture(trace.formatted("", "")).check(new OrphanedKey());
  }

  @Test
  void aLoggedHitWhoseTargetMayBeDestroyedIsNoLeftoverWhenItsParentCatchesItUp() {
    Script.logs(
            """
      C 1.0 sent 1; added GE_Hit 5 2/1; applied GE_Hit; activated GA_Shot 1
      S 1.1 accept GA_Shot 1; ack 2
      C 1.2 accept GA_Shot 1; ack 1; ack 2
      """)
        .check(new OrphanedKey());
  }

  @Test
  void aHitchAlsoOverwritesTheAckOfABatchAndOneSeveralLapsBack() {
    Script.capture(
"""
C 1.0 key.opened key=1; key.opened key=2 parent=1; ability.activated ability=GA_Shot key=2
C 1.0 key.opened key=3 parent=2; apply GE_Ammo handle=5 key=3 !ack-lost/note; key.sent key=2
C 4.0 start GA_Fire 66
S 4.1 hitch duration=3.1; start GA_Shot 2; ack 2; start GA_Fire 66; ack 66
C 4.2 ack 66
""")
        .check(new OrphanedKey());
  }

  @Test
  void aKeyThatTheServerNeverAckedDidNotLoseItsSlotToAHitch() {
    Script.capture(
"""
C 1.0 key.opened key=1; key.sent key=1; apply GE_Buff handle=5 key=1 !ack-lost
C 4.0 start GA_Fire 33
S 4.1 hitch duration=3.1; start GA_Fire 33; ack 33
C 4.2 ack 33
""")
        .check(new OrphanedKey());
  }

  @Test
  void aCaptureShowsATimeoutOnlyByTheLossOfItsOwnActor() {
    Script.capture(
"""
C 1.0 start GA_Dash 1; apply GE_Buff handle=5 key=1
C 1.05 copy GE_Stun handle=6
S 1.1 start GA_Dash 1; ack 1
C 11.0 actor.gone
C 14.0 actor actor=again owner=client; start GA_Dash 2 actor=again
S 14.1 start GA_Dash 2 actor=again client=client; ack 2 actor=again client=client
C 14.2 accept 2 actor=again; ack 2
""")
        .check(new OrphanedKey());
  }

  @Test
  void aLoggedTaskKeyGoesWithThePawnThatMadeIt() {
    Script.logs(
"""
C 0.6 sent 1; activated GA_Aim 1; sent 2; activated GA_Charge 2
S 0.7 accept GA_Aim 1; accept GA_Charge 2
C 0.8 accept GA_Aim 1; accept GA_Charge 2; ack 1; ack 2
C 1.0 sent 3; added GE_Release 5 3; applied GE_Release
C 4.0 sent 4; Hero_1: Activated [9] GA_Aim_C_1. Level: 1. PredictionKey: [4/0].
C 4.2 ack 4
""")
        .only("C")
        .check(new OrphanedKey());
  }

  @Test
  void aLoggedHitWhoseTargetMayBeDestroyedIsNoLeftoverWhenTheServerPrintsNoAck() {
    Script.logs(
"""
C 1.0 sent 1; added GE_Hit 5 2/1; applied GE_Hit; activated GA_Shot 1
S 1.1 accept GA_Shot 1
C 1.2 accept GA_Shot 1; ack 1; ack 2
""")
        .check(new OrphanedKey());
  }

  @Test
  void aLogThatLacksAVerdictHasLostLinesAndNotAnAck() {
    String trace =
"""
C 1.0 sent 1; added GE_Buff 5 1%s; applied GE_Buff; activated GA_Dash 1
%s
C 4.0 sent 2; activated GA_Jump 2
C 4.2 accept GA_Jump 2; ack 2
""";
    Script.logs(trace.formatted("", "")).only("C").check(new OrphanedKey());
    Script.logs(trace.formatted(" !ack-lost", "C 1.2 accept GA_Dash 1"))
        .only("C")
        .check(new OrphanedKey());
  }

  @Test
  void aTasksEffectThatGoesOnTimeShowsThatTheAcksWereLeftOut() {
    Script script =
        Script.capture(
"""
C 1.0 start GA_Fire 1; key.opened key=2 parent=1; key.sent key=2; apply GE_Ammo handle=5 key=2
S 1.1 start GA_Fire 1; ack 1; ack 2
C 1.2 accept 1; ack 1; ack 2; remove 5
C 4.0 copy GE_Stun handle=6
""")
            .without('C', "key.caught_up");
    script.check(new OrphanedKey());
    assertThat(script.coverage(new OrphanedKey()).isFull()).isFalse();
  }

  @Test
  void aLogNeedNotShowWhoseAckAHitchOverwrote() {
    Script.logs(
"""
C 1.0 sent 1; added GE_Buff 5 1 !ack-lost/note; applied GE_Buff
C 1.1 sent 2; activated GA_Jump 2
C 4.0 sent 33; activated GA_Fire 33
S 6.1 accept GA_Jump 2; accept GA_Fire 33
C 6.2 accept GA_Jump 2; accept GA_Fire 33; ack 2; ack 33
""")
        .check(new OrphanedKey());
  }

  @Test
  void anAckThatWentWithAnActorThatOnlyTheServerShowsDestroyed() {
    Script.capture(
"""
C 1.0 start GA_Dash 1; apply GE_Buff handle=5 key=1
S 1.1 start GA_Dash 1; ack 1; actor.gone
C 1.2 accept 1
C 4.0 copy GE_Stun handle=6 actor=foe
""")
        .check(new OrphanedKey());
  }

  @Test
  void aRecorderMissesAnAckThatAHitchOverwritesInItsOwnFrame() {
    Script.capture(
"""
C 1.0 start GA_Dash 1; apply GE_Buff handle=5 key=1 !ack-lost/note
C 4.0 start GA_Fire 33
S 4.1 hitch duration=3.1; start GA_Dash 1; start GA_Fire 33; ack 33
C 4.2 ack 33
""")
        .check(new OrphanedKey());
  }

  @Test
  void keysOfOneFrameOverwriteEachOtherWithOrWithoutAHitch() {
    Script.capture(
"""
C 1.0 start GA_Dash 1; apply GE_Buff handle=5 key=1 !ack-lost; start GA_Fire 33
C 4.0 start GA_Fire 65
S 4.1 hitch duration=3.5; start GA_Dash 1; ack 1; start GA_Fire 33; ack 33; start GA_Fire 65; ack 65
C 4.2 ack 65
""")
        .check(new OrphanedKey());
  }

  @Test
  void aLoggedHitThatItsOwnAckLeftMayHaveLostItsTargetBeforeTheRejection() {
    Script.logs(
            """
            C 1.0 sent 1; added GE_Hit 5 2/1 !child-not-linked/warning; applied GE_Hit; activated GA_Shot 1
            S 1.1 reject GA_Shot 1; ack 2
            C 1.2 ack 1; ack 2
            C 1.3 reject GA_Shot 1
            """)
        .check(new OrphanedKey());
  }
}
