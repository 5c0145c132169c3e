package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StuckCueTest {
  private static final String PREDICTED_GLOW =
      """
      C 1.0 start GA_Glow 1; apply GE_Cd handle=4 key=1; apply GE_Glow handle=5 key=1 cues=Glow; play Glow event=OnActive%s
      """;
  private static final String ONLY_THE_COOLDOWN_COMES =
      """
      S 1.1 start GA_Glow 1; apply GE_Cd handle=1 key=1; ack 1
      C 1.2 accept 1; copy GE_Cd handle=6 key=1; ack 1; remove 4; remove 5
      """;
  private static final String LISTED =
      """
      S 1.0 send Aura event=WhileActive via=list actor=foe; send Aura event=OnActive actor=foe
      C 1.1 play Aura event=OnActive actor=foe%s
      S 3.0 send Aura event=Removed via=list actor=foe
      """;

  private static void check(String capture) {
    Script.capture(capture).check(new StuckCue());
  }

  @Test
  void theCooldownsCopySuppressesRemoved() {
    String trace = PREDICTED_GLOW.formatted(" !removed-suppressed") + ONLY_THE_COOLDOWN_COMES;
    assertThat(Script.capture(trace).check(new StuckCue()))
        .singleElement()
        .extracting(Finding::subject, Finding::key)
        .containsExactly("Glow", 1);
    Script.capture(trace).only("C").check(new StuckCue());
  }

  @Test
  void suppressedInALogUnlessTheEffectItselfComes() {
    String trace =
        """
        C 1.0 sent 1; added GE_Glow 5 1; play Glow OnActive%s; applied GE_Glow; activated GA_Glow 1
        S 1.1 accept GA_Glow 1
        C 1.2 accept GA_Glow 1; copy %s 6 1 0; ack 1; remove GE_Glow 5
        """;
    Script.logs(trace.formatted(" !removed-suppressed", "GE_Cd")).check(new StuckCue());
    Script.logs(trace.formatted("", "GE_Glow")).check(new StuckCue());
  }

  @Test
  void aCueThatStartsBeforeAnUnmarkedWindowIsNotItsWork() {
    String trace =
        """
        C 1.0 %s; activated GA_Shot 1
        S 1.1 reject GA_Shot 1; ack 1
        C 1.2 reject GA_Shot 1; ack 1
        C 2.0 play Step
        """;
    Script.logs(trace.formatted("play Stun OnActive")).check(new StuckCue());
    Script.logs(trace.formatted("sent 1; play Stun OnActive !local-not-stopped/warning"))
        .check(new StuckCue());
  }

  @Test
  void removedMissingForNoKnownReason() {
    check(
        PREDICTED_GLOW.formatted(" !unknown")
            + "S 1.1 start GA_Glow 1; ack 1\nC 1.2 accept 1; ack 1; remove 5");
  }

  @Test
  void localLoopAfterARejectionUnlessItIsStopped() {
    String trace =
        """
        C 1.0 start GA_Beam 1; play Beam event=OnActive%s
        S 1.1 reject 1; ack 1
        C 1.2 reject 1; ack 1
        """;
    check(trace.formatted(" !local-not-stopped"));
    check(trace.formatted("") + "C 1.8 play Beam event=Removed");
  }

  @Test
  void theServersRemovalNeverPlays() {
    check(LISTED.formatted(" !removal-not-played"));
  }

  @Test
  void aLateMulticastStartsItAgain() {
    check(
        LISTED.formatted("")
            + "C 3.1 play Aura event=Removed actor=foe\nC 3.2 play Aura event=OnActive actor=foe !started-after-removal");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "C 3.1 play Aura event=Removed actor=foe",
        "C 6.0 play Aura event=Removed actor=foe",
        "C 3.5 actor.gone actor=foe",
        "S 3.0 actor.gone actor=foe",
        "C 3.5 actor actor=foe avatar=Respawned",
        "S 3.0 apply GE_Aura handle=1 cues=Aura actor=foe",
        "S 3.5 send Aura event=WhileActive via=list actor=foe",
        "C 3.5 dropped count=1",
        "S 3.5 dropped count=1"
      })
  void notStuckWhen(String then) {
    check(LISTED.formatted("") + then);
  }

  @Test
  void aSecondListEntryHoldsIt() {
    check("S 0.9 send Aura event=WhileActive via=list actor=foe\n" + LISTED.formatted(""));
  }

  @Test
  void theServersCopyTakesOverAPrediction() {
    check(
        PREDICTED_GLOW.formatted("")
            + """
            S 1.1 start GA_Glow 1; apply GE_Glow handle=1 key=1 cues=Glow; ack 1
            C 1.2 accept 1; copy GE_Glow handle=6 key=1 cues=Glow; ack 1; remove 4; remove 5
            """);
  }

  @Test
  void localCuesOnPurpose() {
    check(
        """
        C 1.0 start GA_Torch 1; play Torch event=OnActive
        S 1.1 start GA_Torch 1; ack 1
        C 1.2 accept 1; ack 1; ability.ended ability=GA_Torch key=1
        C 2.0 play Reticle event=OnActive
        """);
  }

  @Test
  void aTraceThatEndsTooSoon() {
    Script.capture(PREDICTED_GLOW.formatted("") + ONLY_THE_COOLDOWN_COMES)
        .endingAt(2.5)
        .check(new StuckCue());
  }

  @Test
  void coverage() {
    assertThat(Script.capture("").coverage(new StuckCue()).isFull()).isTrue();
    assertThat(Script.capture("").only("C").coverage(new StuckCue()).state())
        .isEqualTo(Coverage.State.PARTIAL);
    assertThat(Script.logs("").coverage(new StuckCue()).state()).isEqualTo(Coverage.State.PARTIAL);
  }
}
