package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Coverage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AbilityEndMismatchTest {
  private static final String END = " ability.ended ability=GA_Block key=";

  /** GA_Block, accepted under a key at that second. */
  private static String started(int key) {
    return """
        C %1$d.0 start GA_Block %1$d
        S %1$d.1 start GA_Block %1$d; ack %1$d
        C %1$d.2 accept %1$d; ack %1$d
        """
        .formatted(key);
  }

  private static void check(String capture) {
    Script.capture(capture.replace(" end ", END))
        .check(new AbilityEndMismatch(), new EventMismatch());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "C 2.0 end 1 !server-runs-on",
        "S 2.0 end 1 !client-runs-on\nC 9.0 end 1",
        "C 2.0 end 1; end 1 !ended-twice\nS 2.1 end 1"
      })
  void mismatched(String ends) {
    check(started(1) + ends);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "C 2.0 end 1\nS 2.1 end 1",
        "C 2.0 end 1\nS 4.5 end 1",
        "S 2.0 end 1 cancelled=true\nC 2.1 end 1 cancelled=true",
        "C 2.0 end 1 cancelled=true\nS 2.1 end 1 cancelled=true",
        "C 2.0 end 1\nS 2.1 ability.ended ability=GA_Block",
        "C 2.0 end 1\nS 2.1 actor.gone",
        "C 2.0 end 1\nS 2.1 dropped count=1",
        "C 19.0 end 1",
        "C 2.0 end 9; end 9"
      })
  void matchedOrCannotBeJudged(String ends) {
    check(started(1) + ends);
  }

  @Test
  void overlappingRunsEndInEitherOrder() {
    check(
        started(1)
            + started(2)
            + "C 3.0 end 2\nS 3.1 ability.ended ability=GA_Block\nC 9.0 end 1\nS 9.1 end 1");
  }

  @Test
  void aRejectedRunHasNoTwin() {
    check("C 1.0 start GA_Block 1\nS 1.1 reject 1; ack 1\nC 1.2 reject 1; end 1; ack 1");
  }

  @Test
  void theClientsEndCostsTheServerAnEventThatItUsuallyReaches() {
    String second = "C 9.5 event.fired tag=Hit; end 9%s\nS 9.59 end 9\n";
    check(
        started(1)
            + "C 1.5 event.fired tag=Hit; end 1\nS 1.6 event.fired tag=Hit; end 1\n"
            + started(9)
            + second.formatted(" !cut-short"));
    check(started(9) + second.formatted(""));
  }

  @Test
  void cancelsThatFollowTheClientsEndAreChanceUntilTheyRepeat() {
    String run = "C %1$d.5 end %1$d !%2$s\nS %1$d.6 end %1$d cancelled=true\n";
    check(
        started(1)
            + run.formatted(1, "unknown/note")
            + started(2)
            + run.formatted(2, "unknown/note")
            + started(3)
            + run.formatted(3, "cut-short"));
  }

  @Test
  void aLogMustShowThatTheActorLivedOn() {
    String trace =
        """
        C 1.0 sent 1; activated GA_Block 1
        S 1.1 accept GA_Block 1
        C 1.2 accept GA_Block 1; ack 1
        C 2.0 ended GA_Block%s
        """;
    Script.logs(trace.formatted(" !server-runs-on") + "S 9.0 ended GA_Block")
        .check(new AbilityEndMismatch());
    Script.logs(trace.formatted("")).check(new AbilityEndMismatch());
  }

  @Test
  void coverage() {
    assertThat(Script.capture("").coverage(new AbilityEndMismatch()).isFull()).isTrue();
    assertThat(Script.logs("").coverage(new AbilityEndMismatch()).state())
        .isEqualTo(Coverage.State.PARTIAL);
    assertThat(Script.logs("").only("C").coverage(new AbilityEndMismatch()).state())
        .isEqualTo(Coverage.State.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "duration|ack 1; remove 5; end 1 !ended-at-catch-up",
        "infinite|end 1 !ended-at-catch-up; remove 5; ack 1",
        // Nothing can wait for a cost to be removed.
        "instant|ack 1; remove 5; end 1 !server-runs-on",
        "duration|'ack 1; remove 5\nC 1.5 end 1 !server-runs-on'"
      })
  void aClientThatWaitsForItsPredictedEffect(String policy, String catchUp) {
    check(
        """
        C 1.0 start GA_Block 1; apply GE_Guard handle=5 key=1 policy=%s
        S 1.1 start GA_Block 1; apply GE_Guard handle=1 key=1; ack 1
        C 1.2 accept 1; %s
        S 9.0 end 1
        """
            .formatted(policy, catchUp));
  }

  @Test
  void anEndAtTheCatchUpOfATasksKey() {
    check(
        started(1)
            + """
            C 2.0 key.opened key=2; key.sent key=2; apply GE_Guard handle=5 key=2
            S 2.1 apply GE_Guard handle=1 key=2; ack 2
            C 2.2 ack 2; remove 5; end 1 !ended-at-catch-up
            S 9.0 end 1
            """);
  }

  @Test
  void logsShowAnEndAtCatchUp() {
    Script.logs(
            """
            C 1.0 sent 1; added GE_Guard 5 1; applied GE_Guard; activated GA_Block 1
            S 1.1 added GE_Guard 1 1; applied GE_Guard; accept GA_Block 1
            C 1.2 accept GA_Block 1; copy GE_Guard 6 1 0; ack 1; remove GE_Guard 5; ended GA_Block !ended-at-catch-up
            S 9.0 remove GE_Guard 1; ended GA_Block
            """)
        .check(new AbilityEndMismatch());
  }
}
