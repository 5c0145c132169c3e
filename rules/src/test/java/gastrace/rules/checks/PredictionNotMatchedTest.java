package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PredictionNotMatchedTest {
  private static final String ANSWER = "C 1.2 accept 1; ack 1; remove 5\n";
  private static final String SKIPPED =
      "C 1.0 start GA_Buff 1; apply GE_Buff handle=5 key=1 %s\nS 1.1 start GA_Buff 1; ack 1\n"
          + ANSWER;
  private static final String PREDICTED = "C 1.0 start GA_Buff 1; apply GE_Buff handle=5 key=1\n";

  private static List<Finding> check(Script script) {
    return script.check(new PredictionNotMatched());
  }

  private static List<Finding> check(String capture) {
    return check(Script.capture(capture));
  }

  @Test
  void serverSkipsTheEffect() {
    Finding finding = check(SKIPPED.formatted("!not-applied")).get(0);
    assertThat(finding.key()).isEqualTo(1);
    assertThat(finding.evidence()).extracting(Evidence::stream).contains("client", "server");
  }

  @Test
  void serverSkipsTheEffectInLogs() {
    check(
        Script.logs(
            """
            C 1.0 sent 1; added GE_Buff 5 1 !not-applied; applied GE_Buff; activated GA_Buff 1
            S 1.1 accept GA_Buff 1
            C 1.2 accept GA_Buff 1; ack 1; remove GE_Buff 5
            """));
  }

  @Test
  void oneShotOfABurstIsNotPaidForByTheNext() {
    check(
        """
        C 1.0 start GA_Shot 1; apply GE_Ammo handle=5 key=1 !not-applied
        C 1.05 start GA_Shot 2; apply GE_Ammo handle=6 key=2
        S 1.1 start GA_Shot 1; ack 1
        S 1.15 start GA_Shot 2; apply GE_Ammo key=2; ack 2
        C 1.2 accept 1; ack 1; remove 5
        C 1.25 accept 2; ack 2; remove 6
        """);
  }

  @Test
  void aFailedCommitIsOneFindingForCostAndCooldown() {
    check(
        """
        C 1.0 start GA_Buff 1; apply GE_Cd handle=4 key=1; apply GE_Cost handle=5 key=1
        C 1.0 ability.committed ability=GA_Buff key=1 !commit-failed
        S 1.1 start GA_Buff 1; ability.ended ability=GA_Buff key=1 cancelled=true; ack 1
        C 1.2 accept 1; ack 1; remove 4; remove 5
        S 1.5 ability.committed actor=foe ability=GA_Bite key=0
        """);
  }

  @Test
  void anotherMagnitude() {
    List<Finding> findings =
        check(
            """
            C 1.0 start GA_Buff 1; apply GE_Buff handle=5 key=1 mods=Power:AddBase:18
            S 1.1 start GA_Buff 1; apply GE_Buff key=1 mods=Power:AddBase:12 !magnitude-differs; ack 1
            """
                + ANSWER);
    assertThat(findings.get(0).message()).contains("Power AddBase 18", "server used 12");
  }

  @Test
  void anotherTarget() {
    check(
        """
        C 1.0 start GA_Buff 1; apply GE_Buff actor=foe handle=5 key=1 !other-target
        S 1.1 start GA_Buff 1; apply GE_Buff actor=ally source=hero key=1; ack 1
        """
            + ANSWER);
  }

  @Test
  void anUnconfirmedHitIsANote() {
    check(SKIPPED.formatted("actor=foe !unconfirmed-hit/note"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "S 1.1 start GA_Buff 1; apply GE_Buff key=1; ack 1",
        "S 1.1 start GA_Buff 1; block GE_Buff key=1; ack 1",
        "S 1.1 start GA_Buff 1; ack 1\nS 1.6 apply GE_Buff key=0",
        "S 1.1 start GA_Buff 1; apply GE_Buff key=0; ack 1",
        "S 1.05 apply GE_Buff handle=9 key=0\nS 1.1 start GA_Buff 1; effect.changed handle=9 stacks=2 key=0; ack 1",
        "S 0.5 apply GE_Buff handle=9 key=0\nS 1.1 start GA_Buff 1; ack 1\nS 1.5 remove 9",
        "S 1.1 start GA_Buff 1; dropped count=1; ack 1",
        "S 1.1 start GA_Buff 1; ack 1\nS 1.15 actor.gone"
      })
  void serverMayHaveDoneIt(String server) {
    check(PREDICTED + server + "\n" + ANSWER);
  }

  @Test
  void rejectedKey() {
    check(PREDICTED + "S 1.1 reject 1; ack 1\nC 1.2 reject 1; remove 5; ack 1");
  }

  @Test
  void aBatchRunsUnderAnotherKeyOfTheChain() {
    check(
        """
        C 1.0 start GA_Buff 1; key.opened key=2 parent=1; apply GE_Buff handle=5 key=2
        S 1.1 start GA_Buff 1; apply GE_Buff key=1; ack 1
        """
            + ANSWER);
  }

  @Test
  void aRejectedBatchWhoseKeysShowOnlyTheirRoot() {
    check(
        """
        C 1.0 start GA_Rail 2 root=1; key.opened key=3 root=1; apply GE_Heat handle=5 key=3
        S 1.1 reject 2; ack 2
        C 1.2 ack 2; ack 3; remove 5
        """);
  }

  @Test
  void aReleaseAfterTheServerHasEndedTheAbility() {
    check(
        """
        C 1.0 start GA_Charge 1
        S 1.1 start GA_Charge 1; ack 1
        C 1.2 accept 1; ack 1
        S 1.95 ability.ended ability=GA_Charge key=1 cancelled=true
        C 2.0 key.opened key=2; key.sent key=2; apply GE_Cost handle=5 key=2
        S 2.1 ack 2
        C 2.2 ack 2; remove 5
        """);
  }

  @Test
  void aReleaseOfARejectedAbilityWhileAnotherRuns() {
    check(
        """
        C 1.0 start GA_Charge 1
        C 1.02 start GA_Dash 2
        C 1.05 key.opened key=3; key.sent key=3; apply GE_Cost handle=5 key=3
        S 1.1 reject 1; ack 1; start GA_Dash 2; ack 2
        S 1.15 ack 3
        C 1.2 reject 1; ack 1; accept 2; ack 2
        C 1.25 ack 3; remove 5
        """);
  }

  @Test
  void aReleaseThatTheRunningServerAbilityIgnores() {
    check(
        """
        C 1.0 start GA_Charge 1
        S 1.1 start GA_Charge 1; ack 1
        C 1.2 accept 1; ack 1
        C 2.0 key.opened key=2; key.sent key=2; apply GE_Cost handle=5 key=2 !not-applied
        S 2.1 ability.ended ability=GA_Charge key=1; ack 2
        C 2.2 ack 2; remove 5
        """);
  }

  @Test
  void floatNoiseAndOrderAreNoDifference() {
    check(
        """
        C 1.0 start GA_Buff 1; apply GE_Hit handle=5 key=1 mods=Power:AddBase:3; apply GE_Hit handle=6 key=1 mods=Power:AddBase:7
        S 1.1 start GA_Buff 1; apply GE_Hit key=1 mods=Power:AddBase:7.00001; apply GE_Hit key=1 mods=Power:AddBase:3; ack 1
        C 1.2 accept 1; ack 1; remove 5; remove 6
        """);
  }

  @Test
  void aServerThatWritesNoCommits() {
    check(
        """
        C 1.0 start GA_Buff 1; ability.committed ability=GA_Buff key=1
        S 1.1 start GA_Buff 1; ack 1
        C 1.2 accept 1; ack 1
        """);
  }

  @Test
  void aCutTraceOrOneSideProvesNothing() {
    check(Script.capture(SKIPPED.formatted("")).endingAt(1.5));
    check(Script.capture(SKIPPED.formatted("")).only("C").unseen());
  }

  @Test
  void anInstantEffectInLogs() {
    Script logs =
        Script.logs(
            """
            C 1.0 sent 1; added GE_Cost 5 1; applied GE_Cost; activated GA_Buff 1
            S 1.1 executed GE_Cost; applied GE_Cost; accept GA_Buff 1
            C 1.2 accept GA_Buff 1; ack 1; remove GE_Cost 5
            """);
    check(logs);
    assertThat(logs.coverage(new PredictionNotMatched()).state()).isEqualTo(Coverage.State.PARTIAL);
  }

  @Test
  void coverageNeedsBothSides() {
    assertThat(Script.capture("").coverage(new PredictionNotMatched()).isFull()).isTrue();
    assertThat(Script.capture("").only("C").coverage(new PredictionNotMatched()).state())
        .isEqualTo(Coverage.State.NONE);
  }

  @Test
  void aHitchLetsTheClientsEndOvertakeTheServersTask() {
    Script.capture(
"""
C 1.0 start GA_Melee 1
C 1.3 key.opened key=2; key.sent key=2; apply GE_Swing handle=5 key=2
C 1.8 ability.ended ability=GA_Melee key=1
S 4.0 hitch duration=3; start GA_Melee 1; ack 1; ack 2; ability.ended ability=GA_Melee key=1
C 4.1 accept 1; ack 1; ack 2; remove 5
""")
        .check(new PredictionNotMatched());
  }
}
