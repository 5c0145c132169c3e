package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gastrace.rules.engine.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DoublePlayedCueTest {
  private static final String BURST =
      "C 1.0 start GA_Slam 1; apply GE_Slam handle=5 policy=instant key=1 cues=Slam; play Slam\n";
  private static final String LOOP =
      "C 1.0 start GA_Ward 1; apply GE_Ward handle=5 key=1 cues=Ward; play Ward event=OnActive; play Ward event=WhileActive\n";
  private static final String LOGGED =
      "C 1.0 sent 1; added GE_Slam 5 1; applied GE_Slam; play Slam; activated GA_Slam 1\n";

  private static List<Finding> check(Script script) {
    return script.check(new DoublePlayedCue());
  }

  private static List<Finding> check(String capture) {
    return check(Script.capture(capture));
  }

  @Test
  void serverActsOutsideTheWindow() {
    List<Finding> found =
        check(
            BURST
                + """
        S 1.1 start GA_Slam 1; ack 1
        C 1.2 accept 1; ack 1; remove 5
        S 1.3 apply GE_Slam key=0 cues=Slam; send Slam key=0
        C 1.4 play Slam !key-lost
        """);
    assertThat(found)
        .extracting(Finding::key, Finding::subject, Finding::client)
        .containsExactly(tuple(1, "Slam", "client"));
  }

  @Test
  void eachShotOfABurstIsBlamedOnItsOwnKey() {
    assertThat(
            check(
                """
        C 1.0 start GA_Fire 1; play Fire
        C 1.1 start GA_Fire 2; play Fire
        S 1.1 start GA_Fire 1; ack 1
        S 1.2 start GA_Fire 2; ack 2
        C 1.25 accept 1; ack 1; accept 2; ack 2
        S 1.3 send Fire key=0
        S 1.4 send Fire key=0
        C 1.4 play Fire !key-lost
        C 1.5 play Fire !key-lost
        """))
        .extracting(Finding::key)
        .containsExactly(1, 2);
  }

  @Test
  void theServerMayTakeSecondsWhileTheAbilityRuns() {
    check(
        """
        C 1.0 start GA_Slam 1; play Slam
        S 1.1 start GA_Slam 1; ack 1
        C 1.2 accept 1; ack 1
        S 4.1 send Slam key=0
        C 4.2 play Slam !key-lost
        """);
  }

  @Test
  void keyNeverSent() {
    check(
        """
        C 1.0 key.opened key=1; play Step
        S 1.1 send Step key=0
        C 1.2 play Step !key-never-sent
        """);
  }

  @Test
  void localCueAndMulticast() {
    check(
        """
        C 3.0 play Step
        S 3.3 send Step key=0
        C 3.4 play Step !local-and-replicated
        """);
  }

  @Test
  void predictionExpiresBeforeTheCopy() {
    check(
        LOOP
            + """
        C 1.1 remove 5; play Ward event=Removed
        S 1.1 start GA_Ward 1; apply GE_Ward handle=1 key=1 cues=Ward; ack 1
        C 1.2 accept 1; copy GE_Ward handle=6 key=1 cues=Ward; play Ward event=OnActive !expired-before-copy; play Ward event=WhileActive; ack 1
        """);
  }

  @Test
  void ackPrecedesTheEffect() {
    check(
        LOOP
            + """
        S 1.1 start GA_Ward 1; ack 1
        C 1.2 accept 1; ack 1; remove 5; play Ward event=Removed
        S 1.3 apply GE_Ward handle=1 key=1 cues=Ward
        C 1.4 copy GE_Ward handle=6 key=1 cues=Ward; play Ward event=OnActive !ack-before-effect
        """);
  }

  @Test
  void lastingEffectPredictedOnAnotherActor() {
    check(
        """
        C 1.0 start GA_Curse 1; apply GE_Curse handle=5 key=1 cues=Curse actor=foe; play Curse event=OnActive actor=foe
        S 1.1 start GA_Curse 1; apply GE_Curse handle=1 key=1 cues=Curse actor=foe source=hero; send Curse event=OnActive actor=foe key=9 serverKey=true; ack 1
        C 1.2 accept 1; play Curse event=OnActive actor=foe !predicted-on-target; ack 1; remove 5
        """);
  }

  @Test
  void serverStacks() {
    check(
        "S 0.6 apply GE_Ward handle=1 key=0 cues=Ward\n"
            + LOOP
            + """
        C 1.05 copy GE_Ward handle=4 key=0 cues=Ward; play Ward event=OnActive
        S 1.1 start GA_Ward 1; effect.changed handle=1 stacks=2; send Ward event=OnActive key=0; ack 1
        C 1.2 accept 1; ack 1; remove 5; play Ward event=OnActive !server-stacked
        """);
  }

  @Test
  void batchRunsUnderAnotherKey() {
    check(
        """
        C 1.0 start GA_Rail 1; key.opened key=2 parent=1; apply GE_Heat handle=5 key=2 cues=Heat; play Heat event=OnActive
        S 1.1 start GA_Rail 1; apply GE_Heat handle=1 key=1 cues=Heat; ack 1
        C 1.2 accept 1; copy GE_Heat handle=6 key=1 cues=Heat; play Heat event=OnActive !other-key-in-chain; ack 1; remove 5
        """);
  }

  @Test
  void ownerGetsBothRoutes() {
    check(
        """
        S 1.1 apply GE_Stun handle=1 key=0 cues=Stun; send Stun event=OnActive key=9 serverKey=true
        C 1.2 copy GE_Stun handle=6 key=0 cues=Stun; play Stun event=OnActive
        C 1.25 play Stun event=OnActive !replication-mode
        """);
  }

  @Test
  void childOfARejectedParentWhenOrphanedKeyIsNotSelected() {
    check(
        """
        C 1.0 start GA_One 1; start GA_Two 2 parent=1; apply GE_Two handle=5 key=2 cues=Glow; play Glow event=OnActive
        S 1.1 reject 1; ack 1; start GA_Two 2; apply GE_Two handle=1 key=2 cues=Glow; ack 2
        C 1.2 reject 1; remove 5; accept 2
        C 1.3 copy GE_Two handle=6 key=2 cues=Glow; play Glow event=OnActive !parent-rejected; ack 1; ack 2
        """);
  }

  @Test
  void aGameThatComparesParametersReplaysAKeyedCue() {
    List<Finding> found =
        check(
            """
        C 1.0 start GA_Slam 1; play Slam origin=predicted key=1 params={"x":1}
        S 1.1 start GA_Slam 1; send Slam key=1; ack 1
        C 1.2 accept 1; ack 1; play Slam origin=replicated key=1 params={"x":2} !key-ignored
        """);
    assertThat(found.get(0).evidence().get(2).note()).contains("x 2 instead of 1");
  }

  @Test
  void engineQuirksAreNotes() {
    check(
        Script.capture(
                "S 1.0 apply GE_Ward handle=1 key=0 cues=Ward; play Ward event=OnActive; play Ward event=OnActive !old-engine-repeat/note")
            .engine("5.3")
            .header(",\"listen\":true"));
    check(
        """
        C 1.0 start GA_Ward 1; apply GE_Ward handle=5 key=1 cues=A,B; play A event=OnActive; play B event=OnActive
        C 1.0 play A event=OnActive !several-cue-entries/note; play B event=OnActive
        S 1.1 start GA_Ward 1; apply GE_Ward handle=1 key=1 cues=A,B; ack 1
        C 1.2 accept 1; copy GE_Ward handle=6 key=1 cues=A,B; ack 1; remove 5
        """);
  }

  @Test
  void aClientAloneOnlySuspects() {
    check(
        Script.capture(BURST + "C 1.2 accept 1; ack 1; remove 5\nC 1.4 play Slam !unknown/warning")
            .only("C"));
  }

  @Test
  void aLateApplicationJustBeforeAnotherWindowIsNotThatWindows() {
    check(
        Script.logs(
            LOGGED
                + """
        S 1.1 accept GA_Slam 1
        C 1.2 accept GA_Slam 1; ack 1; remove GE_Slam 5; sent 2; added GE_Slam 6 2; applied GE_Slam; play Slam; activated GA_Slam 2
        S 1.3 executed GE_Slam; executed GE_Slam; accept GA_Slam 2
        C 1.4 accept GA_Slam 2; ack 2; remove GE_Slam 6; play Slam !key-lost/warning
        """));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "                  | play Slam !key-lost/warning",
        "executed GE_Cost; | play Slam !key-lost/warning",
        "executed GE_Slam; | play Slam Executed Hero_3; play Slam !key-lost/warning",
        // Somebody else's application accounts for it.
        "executed GE_Slam; | play Slam",
        // The cue has triggers that the log does not show.
        "                  | play Slam\\nC 2.2 play Slam Executed Hero_3",
        "                  | \\nC 1.6 play Slam"
      })
  void aMulticastOfWhatTheServerDidInTheWindow(String before, String then) {
    String trace =
        """
        S 1.05 %s set Health 5 4
        S 1.1 executed GE_Slam; accept GA_Slam 1
        C 1.2 accept GA_Slam 1; ack 1; remove GE_Slam 5; set Health 5 4; %s
        """;
    String filled = trace.formatted(before == null ? "" : before, then.translateEscapes());
    check(Script.logs(LOGGED + filled.replace("; \n", "\n")));
  }

  @Test
  void aStackPredictedInTheFrameOfTheCopyIsNotTheCopysPlay() {
    check(
        Script.capture(
                """
                C 1.0 start GA_Fury 1; apply GE_Fury handle=5 key=1 cues=Fury; play Fury event=OnActive
                S 1.1 start GA_Fury 1; apply GE_Fury handle=1 key=1 cues=Fury; ack 1
                C 1.2 accept 1; copy GE_Fury handle=6 key=1 cues=Fury; ack 1; remove 5; start GA_More 2; effect.changed handle=6 stacks=2; play Fury event=OnActive
                S 1.35 start GA_More 2; effect.changed handle=1 stacks=2 key=2; ack 2
                C 1.45 accept 2; ack 2
                """)
            .engine("5.7"));
  }

  @Test
  void anEchoInTheFrameOfTheNextShotIsNotItsPrediction() {
    check(
        Script.capture(
            """
            C 1.0 start GA_Dart 1; apply GE_Dart key=1 cues=Dart; play Dart
            S 1.1 start GA_Dart 1; ack 1
            C 1.2 accept 1; ack 1
            S 1.3 apply GE_Dart key=0 cues=Dart
            C 1.4 play Dart !key-lost; start GA_Dart 2; apply GE_Dart key=2 cues=Dart; play Dart
            S 1.5 start GA_Dart 2; apply GE_Dart key=2 cues=Dart; ack 2
            C 1.6 accept 2; ack 2
            """));
  }

  @Test
  void logsLearnTheEffectFromThePredictedPlay() {
    check(
        Script.logs(
            LOGGED
                + """
        S 1.1 accept GA_Slam 1
        C 1.2 accept GA_Slam 1; ack 1; remove GE_Slam 5
        S 1.3 executed GE_Slam
        C 1.4 play Slam !key-lost
        """));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // OnActive and WhileActive are one play, and the copy is suppressed.
        LOOP
            + """
    S 1.1 start GA_Ward 1; apply GE_Ward handle=1 key=1 cues=Ward; ack 1
    C 1.2 accept 1; copy GE_Ward handle=6 key=1 cues=Ward; ack 1; remove 5
    """,
        // A keyed multicast is suppressed, even after catch-up and with other parameters.
        BURST
            + """
    S 1.1 start GA_Slam 1; ack 1
    C 1.2 accept 1; ack 1; remove 5
    S 1.3 send Slam key=1 params={"x":2}
    """,
        // Pellets, one cause each.
        """
    C 1.0 start GA_Shot 1; play Hit actor=foe; play Hit actor=foe; play Hit actor=foe
    S 1.1 start GA_Shot 1; send Hit actor=foe key=1 source=hero; send Hit actor=foe key=1 source=hero; ack 1
    C 1.2 accept 1; ack 1
    """,
        // A second real hit.
        BURST
            + """
    S 1.1 start GA_Slam 1; apply GE_Slam key=1 cues=Slam; ack 1
    C 1.2 accept 1; ack 1; remove 5
    S 1.3 apply GE_Slam key=0 cues=Slam
    C 1.4 play Slam
    """,
        // A miss on the server, while another player hits.
        """
    C 1.0 start GA_Shot 1; play Hit actor=foe
    S 1.1 start GA_Shot 1; ack 1; send Hit actor=foe key=0 source=ally
    C 1.2 accept 1; ack 1; play Hit actor=foe
    """,
        // Periodic ticks, of which the writer records only the first.
        """
    S 1.0 apply GE_Burn handle=1 key=0 period=0.2 cues=Burn; apply GE_Burn key=0 cues=Burn
    C 1.1 play Burn
    C 1.3 play Burn
    C 1.5 play Burn
    """,
        // OnActive for each added stack.
        """
    S 1.0 apply GE_Rage handle=1 key=0 cues=Rage
    C 1.1 copy GE_Rage handle=5 key=0 cues=Rage; play Rage event=OnActive
    S 1.2 effect.changed handle=1 stacks=2
    C 1.3 effect.changed handle=5 stacks=2; play Rage event=OnActive
    """,
        // Inhibition, which each machine lifts by itself.
        """
    S 1.0 apply GE_Rage handle=1 key=0 cues=Rage
    C 1.1 copy GE_Rage handle=5 key=0 cues=Rage; play Rage event=OnActive
    C 1.2 effect.changed handle=5 inhibited=true; play Rage event=Removed
    C 1.3 effect.changed handle=5 inhibited=false; play Rage event=OnActive
    """,
        // Regained relevancy.
        """
    S 1.0 apply GE_Rage handle=1 key=0 cues=Rage actor=foe
    C 1.1 copy GE_Rage handle=5 key=0 cues=Rage actor=foe; play Rage event=OnActive actor=foe
    C 1.3 actor.gone actor=foe
    C 1.6 actor actor=foe; copy GE_Rage handle=6 key=0 cues=Rage actor=foe; play Rage event=OnActive actor=foe
    """,
        // One play in each of several worlds.
        BURST
            + """
    S 1.1 start GA_Slam 1; apply GE_Slam key=1 cues=Slam; play Slam; ack 1
    C 1.2 accept 1; ack 1; remove 5
    D 1.2 play Slam
    """,
        // A rejected attempt, and the server's own retry.
        BURST
            + """
    S 1.1 reject 1; ack 1
    C 1.2 remove 5; reject 1; ack 1
    S 1.4 apply GE_Slam key=0 cues=Slam
    C 1.5 play Slam
    """,
        // Removed with no OnActive, and Removed twice.
        BURST
            + """
    S 1.1 reject 1; ack 1
    C 1.2 remove 5; play Slam event=Removed; reject 1
    C 1.3 ack 1; play Slam event=Removed
    """,
        // Game code that really emits twice.
        """
    S 1.0 apply GE_Slam key=0 cues=Slam; send Slam key=0; send Slam key=0
    C 1.1 play Slam; play Slam
    """,
        // A cue that only the client ever plays.
        "C 1.0 play Step\nC 1.1 play Step",
        // A cause that the server's writer lost.
        """
    S 1.0 send Slam key=0
    C 1.1 play Slam
    S 1.15 dropped count=1
    C 1.2 play Slam
    """,
        // A cause under the actor's provisional id.
        """
    S 1.0 actor actor=temp; send Fire key=0 actor=temp
    S 1.1 actor actor=new was=temp; send Fire key=0 actor=new
    C 1.15 actor actor=new; play Fire actor=new
    C 1.25 play Fire actor=new
    """
      })
  void leavesAlone(String healthy) {
    check(healthy);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // The server applied it inside the window, so the replay is another hit.
        LOGGED
            + """
    S 1.1 executed GE_Slam; accept GA_Slam 1
    C 1.2 accept GA_Slam 1; ack 1; remove GE_Slam 5
    S 1.3 executed GE_Slam
    C 1.4 play Slam
    """,
        // An explicit cue, of which a server logs nothing.
        """
    C 1.0 sent 1; play Fire; activated GA_Fire 1
    S 1.1 accept GA_Fire 1
    C 1.2 accept GA_Fire 1; ack 1
    C 1.3 play Fire
    """,
        // The replay is on another pawn.
        LOGGED
            + """
    S 1.1 accept GA_Slam 1
    C 1.2 accept GA_Slam 1; ack 1; remove GE_Slam 5
    S 1.3 executed GE_Slam
    C 1.4 play Slam Executed Hero_3
    """
      })
  void leavesAloneInLogs(String healthy) {
    check(Script.logs(healthy));
  }

  @Test
  void theKeyOfTheMulticastBeatsOneDeducedForItsEffect() {
    assertThat(
            Script.capture(
                    """
                    C 1.0 start GA_Dash 1; apply GE_Cost key=1 cues=Cue.Dash; play Cue.Dash
                    S 1.1 start GA_Dash 1; send Cue.Dash key=0; apply GE_Cost key=1 inferred=key cues=Cue.Dash; ack 1
                    C 1.2 play Cue.Dash !key-lost; ack 1
                    """)
                .check(new DoublePlayedCue())
                .get(0)
                .evidence())
        .anyMatch(
            step ->
                step.note()
                    .equals("the server triggered it once, without the client's prediction key"));
  }

  @Test
  void twoMulticastsHeldUpForASecondAreTwoPlays() {
    Script.capture(
            """
      S 1.0 send Fire actor=foe
      S 1.2 send Fire actor=foe
      C 1.9 value Mana 1 1 cause=replicated
      C 2.3 play Fire actor=foe origin=replicated; play Fire actor=foe origin=replicated
      """)
        .check(new DoublePlayedCue());
  }

  @Test
  void anEffectThatOnlyAHitchOutlastedIsANote() {
    String trace =
"""
C 1.0 start GA_Haste 1; apply GE_Haste handle=5 key=1 cues=Cue.Haste; play Cue.Haste event=OnActive !expired-before-copy%s
C %s remove 5; play Cue.Haste event=Removed
S 5.0 hitch duration=4; start GA_Haste 1; apply GE_Haste handle=7 key=1 cues=Cue.Haste; ack 1
C 5.1 accept 1; copy GE_Haste handle=6 key=1 cues=Cue.Haste; play Cue.Haste event=OnActive; ack 1
""";
    Script.capture(trace.formatted("/note", "3.0")).check(new DoublePlayedCue());
    Script.capture(trace.formatted("", "1.02")).check(new DoublePlayedCue());
  }

  @Test
  void aQuietClientsLagSpikeShowsInOtherPlayersCues() {
    Script.capture(
"""
S 2.0 send Cue.Shot actor=ally key=1
S 3.0 send Cue.Shot actor=ally key=2
S 6.5 send Cue.Shot actor=ally key=3
C 7.0 play Cue.Shot actor=ally; play Cue.Shot actor=ally; play Cue.Shot actor=ally
""")
        .check(new DoublePlayedCue());
  }

  @Test
  void aClientThatJoinsWithAHitchHearsOldCuesInItsFirstFrame() {
    Script.capture(
"""
S 1.0 send Cue.Hurt actor=foe key=0
S 2.0 send Cue.Hurt actor=foe key=0
S 8.9 send Cue.Hurt actor=foe key=0
C 9.0 actor actor=foe; play Cue.Hurt actor=foe; play Cue.Hurt actor=foe; play Cue.Hurt actor=foe
C 10.0 start GA_One 1
S 10.1 start GA_One 1; ack 1
C 10.2 accept 1; ack 1
""")
        .without('C', "\"t\":1000.")
        .check(new DoublePlayedCue());
  }

  @Test
  void aLagSpikeCanDeliverACueFromBeforeTheServersCaptureBegan() {
    String trace =
"""
C 4.0 start GA_One 1
S 5.8 actor owner=client mode=mixed; actor actor=foe mode=mixed
C 6.0 start GA_Two 2; play Cue.Hurt actor=foe key=2 origin=predicted
S 6.1 start GA_Two 2; send Cue.Hurt actor=foe key=2; ack 2
C 9.0 reject 1; accept 2; ack 2; play Cue.Hurt actor=foe%s
C 10.0 start GA_One 3
S 10.1 start GA_One 3; ack 3
C 10.2 accept 3; ack 3
""";
    Script.capture(trace.formatted(" !key-ignored")).check(new DoublePlayedCue());
    Script.capture(trace.formatted("")).without('S', "\"t\":50.").check(new DoublePlayedCue());
  }

  @Test
  void rapidFireThatRunsOneTriggerAheadIsNoRepeat() {
    StringBuilder trace = new StringBuilder();
    for (int shot = 0; shot < 30; shot++) {
      trace.append("S %s send Cue.Shot actor=foe key=0\n".formatted(1 + shot / 8.0));
      // The first play is late enough for its trigger to pass for lost.
      trace.append("C %s play Cue.Shot actor=foe\n".formatted(Math.max(1.3, 1.18 + shot / 8.0)));
    }
    Script.capture(trace.toString()).check(new DoublePlayedCue());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"; play Shout !unknown/warning", "\\nC 1.4 play Shout"})
  void oneEchoOfADirectCueIsSuspectedIfItComesWithTheAck(String echo) {
    check(
        Script.logs(
"""
C 1.0 sent 1; play Shout; activated GA_Shout 1
S 1.03 accept GA_Shout 1
C 1.06 accept GA_Shout 1; ack 1%s
"""
                .formatted(echo.translateEscapes())));
  }

  @Test
  void aServerThatSendsNoCuesCannotClearADirectCueThatPlayedAgain() {
    String trace =
"""
C 1.0 start GA_Shout 1; play Shout
S 1.1 start GA_Shout 1; ack 1
C 1.2 accept 1; ack 1%s
""";
    assertThat(
            Script.capture(trace.formatted("; play Shout"))
                .coverage(new DoublePlayedCue())
                .reason())
        .contains("shows no sent cues");
    assertThat(Script.capture(trace.formatted("")).coverage(new DoublePlayedCue()).isFull())
        .isTrue();
  }

  @Test
  void aCueFromLongBeforeTheClientsStreamMayArriveJustAfterItsStart() {
    Script.capture(
"""
S 2.0 send Cue.Hurt actor=foe key=0
C 9.0 actor actor=foe; start GA_One 1
S 9.1 start GA_One 1; ack 1
C 9.2 accept 1; ack 1
C 9.3 play Cue.Hurt actor=foe
S 9.7 send Cue.Hurt actor=foe key=0
C 9.8 play Cue.Hurt actor=foe
""")
        .without('C', "\"t\":1000.")
        .check(new DoublePlayedCue());
  }

  @Test
  void aServersLogThatEndsBeforeTheKeyArrivesProvesNoLostKey() {
    Script.logs(
            LOGGED
                + """
                S 1.05 executed GE_Slam
                C 1.2 accept GA_Slam 1; ack 1; remove GE_Slam 5; play Slam
                """)
        .without('S', "idle")
        .check(new DoublePlayedCue());
  }
}
