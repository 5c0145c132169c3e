package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventMismatchTest {
  private static final String RELOADING =
      """
      C 1.0 start GA_Reload 1
      S 1.1 start GA_Reload 1; ack 1
      C 1.2 accept 1; ack 1
      """;
  private static final String TAUNT =
      """
      C 1.0 start GA_Taunt 1; montage.started montage=AM_Taunt key=1%s
      S 1.1 reject 1; ack 1
      C 1.2 reject 1; ack 1
      """;

  private static List<Finding> check(String capture) {
    return Script.capture(capture.replace(" fire", " event.fired tag=Done"))
        .check(new EventMismatch(), new OrphanedKey());
  }

  @Test
  void twiceOnTheServer() {
    assertThat(check(RELOADING + "C 1.5 fire\nS 1.6 fire\nS 1.7 fire !more-on-server"))
        .singleElement()
        .extracting(Finding::subject, Finding::key)
        .containsExactly("Done", 1);
  }

  @Test
  void anotherAbilityThatEndsJustAfterwardsExcusesNoRepeat() {
    check(
        RELOADING
            + """
        C 1.3 start GA_Melee 2
        S 1.4 start GA_Melee 2; ack 2
        C 1.5 accept 2; ack 2; fire
        C 1.52 ability.ended ability=GA_Melee key=2
        S 1.6 fire
        S 1.62 ability.ended ability=GA_Melee key=2
        S 1.7 fire !more-on-server
        """);
  }

  @Test
  void aDeathExcusesADifferenceOnlyWhileTheOtherSideCouldStillFire() {
    String dying = RELOADING + "C 1.5 fire\nS 1.6 fire\nS 1.7 fire%s\nS %s actor avatar=null";
    String alive = "S 0.5 actor avatar=Pawn\n";
    check(alive + dying.formatted("", 2.1));
    check(alive + dying.formatted(" !more-on-server", 2.2));
  }

  @Test
  void skippedByAServerThatUsuallyFiresIt() {
    check(RELOADING + "C 1.5 fire\nS 1.6 fire\nC 9.0 fire !more-on-client");
  }

  @Test
  void aLateMontageUnderAServersKeyIsNotTheRunningAbilitys() {
    String flinch = "montage.started montage=AM_Flinch serverKey=true key=";
    check(RELOADING + "S 1.5 %1$s7\nC 1.6 %1$s7\nC 9.0 %1$s8".formatted(flinch));
  }

  @Test
  void neverOnTheServerIsOneNote() {
    check(RELOADING + "C 1.5 fire !unknown/note\nC 9.0 fire");
  }

  @Test
  void aMontageStartedTwice() {
    check(
        RELOADING
            + """
            C 1.5 montage.started montage=AM_Reload
            S 1.6 montage.started montage=AM_Reload
            C 1.7 montage.started montage=AM_Reload !more-on-client
            """);
  }

  @Test
  void anotherAbilityThatRunsOnIsNoExcuse() {
    check(
        RELOADING
            + """
            C 2.0 start GA_Block 2
            S 2.1 start GA_Block 2; ack 2
            C 2.2 accept 2; ack 2; ability.ended ability=GA_Block key=2
            C 4.5 fire
            S 4.6 fire; fire !more-on-server
            """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "C 9.0 fire\nS 10.5 fire",
        "S 9.0 event.fired tag=Damaged",
        "S 9.0 fire source=foe",
        "C 9.0 fire actor=ally",
        "S 9.0 ability.ended ability=GA_Reload key=1 cancelled=true\nC 9.05 fire",
        "C 9.0 ability.ended ability=GA_Reload key=1\nS 9.1 fire",
        "C 9.0 fire\nS 9.05 actor.gone",
        "C 9.0 fire\nS 9.1 dropped count=1",
        "C 19.5 fire"
      })
  void agreesOrCannotBeJudged(String then) {
    check(RELOADING + "C 1.5 fire\nS 1.6 fire\n" + then);
  }

  @Test
  void aRejectedAbilitysEventBesideAHealthyOne() {
    check(
        RELOADING
            + """
            C 1.5 fire
            S 1.6 fire
            C 9.0 start GA_Swing 2; fire
            S 9.1 reject 2; ack 2
            C 9.2 reject 2; ack 2
            """);
  }

  @Test
  void aMontageThatOutlivesItsRejection() {
    check(
        TAUNT.formatted(" !montage-outlives-rejection") + "C 6.0 montage.stopped montage=AM_Taunt");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "C 1.45 montage.stopped montage=AM_Taunt",
        "C 1.5 actor.gone",
        "C 1.5 dropped count=1"
      })
  void aRejectedMontageThatMayHaveStopped(String then) {
    check(TAUNT.formatted("") + then);
  }

  @Test
  void anOvertakenRejectionIsTheOrphanRules() {
    check(
        TAUNT
            .formatted(" !rejection-overtaken")
            .replace("C 1.2 reject 1; ack 1", "C 1.2 ack 1; reject 1"));
  }

  @Test
  void coverage() {
    assertThat(Script.capture("").coverage(new EventMismatch()).isFull()).isTrue();
    assertThat(
            Script.capture("")
                .header(",\"records\":[\"keys\",\"events\"]")
                .coverage(new EventMismatch())
                .state())
        .isEqualTo(Coverage.State.PARTIAL);
    assertThat(Script.logs("").coverage(new EventMismatch()).state())
        .isEqualTo(Coverage.State.NONE);
  }

  private static final String TRIGGERED =
      "key.opened key=%1$d; key.sent key=%1$d rpc=ServerTryActivateAbilityWithEventData;"
          + " ability.activated ability=GA_Use key=%1$d";

  @Test
  void theEventThatTriggeredAnAbilityIsNotOwedByTheServer() {
    String rest =
        """
        S 1.1 ability.activated ability=GA_Use key=1; ack 1
        C 1.2 ack 1
        """;
    check("C 1.0 " + TRIGGERED.formatted(1) + "; fire key=0\n" + rest);
    check("C 1.0 " + TRIGGERED.formatted(1) + "; fire key=1 !unknown/note\n" + rest);
  }

  @Test
  void aTriggeringEventStillAnswersTheServers() {
    check(
        RELOADING
            + "C 1.5 fire\nS 1.6 fire\nC 9.0 "
            + TRIGGERED.formatted(2)
            + "; fire key=0\nS 9.1 fire; ability.activated ability=GA_Use key=2; ack 2\nC 9.2 ack 2");
  }

  /** One GA_Jab under a key at that second, with each side's montages. */
  private static String jab(int key, String onClient, String onServer) {
    return """
        C %1$d.0 start GA_Jab %1$d%2$s
        S %1$d.1 start GA_Jab %1$d%3$s; ack %1$d
        C %1$d.2 accept %1$d; ack %1$d
        C %1$d.7 ability.ended ability=GA_Jab key=%1$d
        S %1$d.8 ability.ended ability=GA_Jab key=%1$d
        """
        .formatted(key, onClient, onServer)
        .replace("+", "; montage.started key=" + key + " montage=")
        .replace("~", "; montage.started montage=");
  }

  @ParameterizedTest
  @ValueSource(strings = {"+", "~"})
  void differentMontagesInOneActivation(String start) {
    assertThat(
            check(jab(1, "+One", "+One") + jab(5, start + "One !different-montage", start + "Two")))
        .extracting(Finding::message)
        .containsExactly("GA_Jab played One on client and Two on the server");
  }

  @Test
  void stepsOutOfPhaseCountAlthoughTheTotalsAgree() {
    check(jab(1, "+One !different-montage", "+Two") + jab(2, "+Two !different-montage", "+One"));
  }

  @Test
  void aMontageForEachSideMayBeMeantAndIsOneNote() {
    check(jab(1, "+Arms !different-montage/note", "+Body") + jab(5, "+Arms", "+Body"));
  }

  @Test
  void anExtraMontageReplacesNothing() {
    check(jab(1, "+Body", "+Flinch+Body") + jab(5, "+Arms !unknown/note+Body", "+Body"));
  }
}
