package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CanApplyDivergenceTest {
  private static final String PREDICTED = "C 1.0 start GA_Focus 1; apply GE_Focus handle=5 key=1\n";
  private static final String CAUGHT_UP = "\nC 1.2 accept 1; ack 1; remove 5\n";

  private static List<Finding> check(Script script) {
    return script.check(new CanApplyDivergence());
  }

  private static List<Finding> check(String capture) {
    return check(Script.capture(capture));
  }

  @ParameterizedTest
  @CsvSource({
    "ChanceToApply,chance",
    "Immunity,immunity",
    "CustomCanApply,custom-requirement",
    "RemovalTags,removal-tags",
    "TagRequirements,removal-tags",
    "StackLimit,stack-limit",
    "Whim,unknown"
  })
  void serverRefuses(String reason, String cause) {
    check(
        PREDICTED
            + "S 1.1 start GA_Focus 1; block GE_Focus key=1 reason="
            + reason
            + " !"
            + cause
            + "; ack 1"
            + CAUGHT_UP);
  }

  @Test
  void clientRefusesAndNeitherRefusalHasAKey() {
    check(
        """
        C 1.0 start GA_Focus 1; block GE_Focus reason=CustomCanApply !custom-requirement
        S 1.1 start GA_Focus 1; apply GE_Focus handle=1; ack 1
        C 1.2 accept 1; copy GE_Focus handle=5 key=1; ack 1
        """);
  }

  @Test
  void aTaskKeysDivergenceIsItsActivations() {
    assertThat(
            check(
                """
        C 1.0 start GA_Aim 1
        S 1.1 start GA_Aim 1; ack 1
        C 1.2 accept 1; ack 1
        C 1.5 key.opened key=2; target_data key=2; apply GE_Mark handle=5 key=2 actor=foe
        S 1.6 target_data key=2; block GE_Mark key=2 actor=foe source=hero reason=Immunity !immunity; ack 2
        C 1.7 ack 2; remove 5
        """))
        .extracting(Finding::key)
        .containsExactly(1);
  }

  @Test
  void aTagInFlightIsANoteAndOneThatNeverComesIsAnError() {
    String blocked =
        PREDICTED
            + "S 1.05 tag tag=Stunned count=1\nS 1.1 start GA_Focus 1; block GE_Focus key=1 !%s; ack 1\n%s"
            + CAUGHT_UP;
    check(blocked.formatted("tag-race/note", "C 1.15 tag tag=Stunned count=1"));
    check(blocked.formatted("loose-tag", ""));
  }

  @Test
  void aBlockerThatLingersIsANote() {
    check(
        """
        S 0.5 tag tag=Stunned count=1
        C 0.6 tag tag=Stunned count=1
        S 0.95 tag tag=Stunned count=0
        C 1.0 start GA_Focus 1; block GE_Focus key=1 !lingering-blocker/note
        C 1.05 tag tag=Stunned count=0
        S 1.1 start GA_Focus 1; apply GE_Focus handle=1 key=1; ack 1
        C 1.2 accept 1; ack 1
        """);
  }

  @Test
  void aLogTellsARaceByTheEffectThatWasOnItsWay() {
    String blocked =
        """
        C 1.0 sent 1; added GE_Focus 5 1; applied GE_Focus; activated GA_Focus 1
        %s
        S 1.1 block GE_Focus TargetTagRequirements !%s; accept GA_Focus 1
        C 1.2 accept GA_Focus 1; ack 1; remove GE_Focus 5
        """;
    check(
        Script.logs(
            blocked.formatted(
                "S 1.05 added GE_Stun 1 0\nC 1.15 copy GE_Stun 6 0 1", "tag-race/note")));
    check(Script.logs(blocked.formatted("", "unknown")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"NoPredictionKey", "Periodic", "Stacking", "TargetPredictionOff"})
  void aClientsSkipIsNoRefusal(String reason) {
    check(
        "C 1.0 start GA_Focus 1; block GE_Focus key=1 reason="
            + reason
            + "\nS 1.1 start GA_Focus 1; apply GE_Focus handle=1 key=1; ack 1\nC 1.2 accept 1; ack 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // Only the server tries: an execution's effect, or authority-only code.
        "C 1.0 start GA_Focus 1\nS 1.1 start GA_Focus 1; apply GE_Extra key=1; block GE_Other key=1; ack 1\nC 1.2 accept 1; ack 1",
        // Only the client tries.
        PREDICTED + "S 1.1 start GA_Focus 1; ack 1" + CAUGHT_UP,
        // Under a rejected activation.
        PREDICTED
            + "S 1.1 block GE_Focus key=1 reason=Immunity; reject 1; ack 1\nC 1.2 remove 5; reject 1; ack 1",
        // Both refuse.
        "C 1.0 start GA_Focus 1; block GE_Focus key=1\nS 1.1 start GA_Focus 1; block GE_Focus key=1; ack 1\nC 1.2 accept 1; ack 1",
        // Applied, but inhibited.
        PREDICTED
            + "S 1.1 start GA_Focus 1; apply GE_Focus handle=1 key=1 inhibited=true; ack 1"
            + CAUGHT_UP,
        // The server clears the key of a stack.
        "S 0.9 apply GE_Focus handle=1 key=0\n"
            + PREDICTED
            + "S 1.1 start GA_Focus 1; effect.changed handle=1 stacks=2 key=0; ack 1"
            + CAUGHT_UP,
        // Another key of one batch.
        """
    C 1.0 start GA_Fire 1; key.opened key=2 parent=1; apply GE_Hit handle=5 key=2; block GE_Hit key=2
    S 1.1 start GA_Fire 1; apply GE_Hit key=1; block GE_Hit key=1; ack 1
    C 1.2 accept 1; ack 1; remove 5
    """,
        // Another target.
        PREDICTED
            + "S 1.1 start GA_Focus 1; block GE_Focus key=1 actor=foe source=hero reason=Immunity; ack 1"
            + CAUGHT_UP,
        // Another client's key of the same number.
        PREDICTED
            + """
    D 1.0 start GA_Focus 1 actor=ally; block GE_Focus key=1 actor=ally
    S 1.1 start GA_Focus 1 actor=ally; block GE_Focus key=1 actor=ally; ack 1 actor=ally; start GA_Focus 1; apply GE_Focus handle=1 key=1; ack 1
    D 1.2 accept 1 actor=ally; ack 1
    """
            + CAUGHT_UP
      })
  void leavesAlone(String healthy) {
    check(healthy);
  }

  @Test
  void needsBothSides() {
    assertThat(Script.capture("").only("C").coverage(new CanApplyDivergence()).state())
        .isEqualTo(Coverage.State.NONE);
    assertThat(Script.logs("").coverage(new CanApplyDivergence()).state())
        .isEqualTo(Coverage.State.FULL);
  }

  private static final String RAGING =
      "S 0.5 apply GE_Rage handle=1\nC 0.6 copy GE_Rage handle=2\nC 1.0 start GA_Rage 1; ";

  @ParameterizedTest
  @CsvSource({
    "5.7, 1, ' key=1', ' !chance'",
    "5.7, true, '', ' !chance'",
    "5.7, 0, '', ''",
    "5.6, 1, ' key=1', ''"
  })
  void aRefusedStackCountsWhereStacksArePredicted(
      String engine, String setting, String key, String mark) {
    check(
        Script.capture(
                """
                %seffect.changed handle=2 stacks=2%s
                S 1.1 start GA_Rage 1; block GE_Rage reason=ChanceToApply%s; ack 1
                C 1.2 accept 1; ack 1; effect.changed handle=2 stacks=1
                """
                    .formatted(RAGING, key, mark))
            .engine(engine)
            .header(
                ",\"records\":[\"keys\",\"effects\"],\"cvars\":{\"AbilitySystem.AllowPredictiveStackingGEs\":%s}"
                    .formatted(setting)));
  }

  @Test
  void theClientRefusesAStack() {
    check(
        Script.capture(
                RAGING
                    + """
                    block GE_Rage key=1 reason=StackLimit !stack-limit
                    S 1.1 start GA_Rage 1; effect.changed handle=1 stacks=2 key=1; ack 1
                    C 1.2 accept 1; ack 1; effect.changed handle=2 stacks=2
                    """)
            .engine("5.7"));
  }

  @Test
  void aRefusalAfterTheAckOfASignalIsUnderItsKey() {
    check(
        """
        C 1.0 start GA_Focus 1
        S 1.1 start GA_Focus 1; ack 1
        C 1.2 accept 1; ack 1
        C 2.0 key.opened key=2; key.sent key=2; apply GE_Focus handle=5 key=2
        S 2.1 ack 2
        S 2.15 block GE_Focus actor=foe reason=Immunity; block GE_Focus reason=ChanceToApply !chance
        C 2.2 ack 2; remove 5
        """);
  }

  @ParameterizedTest
  @CsvSource({"0.5,loose-tag", "4.9,tag-race/note"})
  void aTagThatTheServerHeldForLongIsNoRaceJustBecauseItGoes(double since, String cause) {
    check(
"""
S %s tag tag=Seen count=1
C 5.0 start GA_Focus 1; apply GE_Focus handle=5 key=1
S 5.1 start GA_Focus 1; block GE_Focus key=1 reason=TagRequirements !%s; ack 1
C 5.2 accept 1; ack 1; remove 5
S 5.3 tag tag=Seen count=0
"""
            .formatted(since, cause));
  }
}
