package gastrace.parsers.model.effect;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.event.BlockReason;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.model.Played;
import gastrace.parsers.model.effect.EffectOutcome.Answer;
import gastrace.parsers.model.effect.Refusal.Difference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EffectModelTest {
  private static final String PREDICTED = "C 1.0 start GA_Focus 1; apply GE_Focus handle=5 key=1\n";
  private static final String CAUGHT_UP = "C 1.2 accept 1; ack 1; remove 5\n";

  @ParameterizedTest
  @CsvSource({
    "'start GA_Focus 1; apply GE_Focus handle=1 key=1', APPLIED, 0",
    "'start GA_Focus 1; block GE_Focus key=1', BLOCKED, 0",
    "'start GA_Focus 1; apply GE_Focus handle=1 key=0', APPLIED_WITHOUT_KEY, 0",
    "'start GA_Focus 1; apply GE_Focus handle=1 key=1 actor=foe source=hero', NOTHING, 1",
    "'start GA_Focus 1', NOTHING, 1"
  })
  void aPredictionIsUnmatchedOnlyIfTheServerDidNothing(
      String server, Answer answer, int unmatched) {
    String trace = PREDICTED + "S 1.1 " + server + "; ack 1\n" + CAUGHT_UP;
    assertThat(Played.capture(trace).records(EffectOutcome.ALL))
        .extracting(EffectOutcome::answer)
        .containsExactly(answer);
    assertThat(Played.capture(trace).records(Unmatched.EFFECTS)).hasSize(unmatched);
  }

  @Test
  void aBatchIsAnsweredUnderAnotherKeyOfItsTree() {
    String trace =
        """
        C 1.0 start GA_Fire 1; key.opened key=2 parent=1; apply GE_Hit handle=5 key=2
        S 1.1 start GA_Fire 1; apply GE_Hit key=1; ack 1
        C 1.2 accept 1; ack 1; remove 5
        """;
    assertThat(Played.capture(trace).records(EffectOutcome.ALL))
        .extracting(EffectOutcome::answer)
        .containsExactly(Answer.APPLIED);
  }

  @ParameterizedTest
  @CsvSource({"2.15, TAG_IN_FLIGHT", "2.25, LASTING_TAG"})
  void aTagHasOneSettlingTimeToArrive(double arrival, Difference difference) {
    String trace =
        PREDICTED
            + "S 1.05 tag tag=Stunned count=1\nS 1.1 start GA_Focus 1; block GE_Focus key=1; ack 1\n"
            + CAUGHT_UP
            + "C "
            + arrival
            + " tag tag=Stunned count=1";
    assertThat(differences(Played.capture(trace))).containsExactly(difference);
  }

  @ParameterizedTest
  @CsvSource({
    // The stun reaches this client.
    "true, 3, 'C 1.15 copy GE_Stun 6 0 1', EFFECT_IN_FLIGHT, COMPLETE",
    // It never does, although the client's own effects do.
    "true, 3, '', NOT_SEEN, UNCERTAIN",
    // No effect reaches the client, as in Minimal mode.
    "false, 3, '', EFFECT_IN_FLIGHT, COMPLETE",
    // It was too brief to be sent.
    "true, 1.12, '', EFFECT_IN_FLIGHT, COMPLETE",
    // What arrives is the copy of a later stun.
    "true, 3, 'S 1.6 added GE_Stun 3 0|C 1.7 copy GE_Stun 6 0 1', NOT_SEEN, UNCERTAIN"
  })
  void inLogsARaceNeedsAnEffectThatMayBeOnTheTarget(
      boolean copies, double stunEnds, String more, Difference difference, Completeness basis) {
    List<String> lines =
        new ArrayList<>(
            List.of(
                "C 1.0 sent 1; added GE_Cooldown 4 1; added GE_Focus 5 1; applied GE_Focus; activated GA_Focus 1",
                "S 1.05 added GE_Stun 1 0",
                "S 1.1 added GE_Cooldown 2 1; block GE_Focus TargetTagRequirements; accept GA_Focus 1",
                "C 1.2 accept GA_Focus 1; "
                    + (copies ? "copy GE_Cooldown 7 1 2; " : "")
                    + "ack 1; remove GE_Cooldown 4; remove GE_Focus 5",
                "S " + stunEnds + " remove GE_Stun 1"));
    Stream.of(more.split("\\|", -1)).filter(line -> !line.isEmpty()).forEach(lines::add);
    lines.sort(Comparator.comparing(line -> Double.valueOf(line.split(" ", -1)[1])));
    assertThat(Played.logs(String.join("\n", lines)).records(Refusal.ALL))
        .singleElement()
        .returns(difference, refusal -> refusal.blocker().difference())
        .returns(basis, Refusal::basis);
  }

  @ParameterizedTest
  @CsvSource({"2.15, 1", "2.25, 0"})
  void aKeylessAttemptWaitsOneSettlingTimeForTheServer(double applied, int records) {
    String trace =
        "C 1.0 block GE_Focus key=0 reason=NoPredictionKey\nS " + applied + " apply GE_Focus key=0";
    assertThat(Played.capture(trace).records(KeylessAttempt.ALL)).hasSize(records);
  }

  @ParameterizedTest
  @CsvSource({
    "GE_Cooldown_Dash, 1.7, ROUND_TRIP",
    "GE_Dash_CD, 1.9, ROUND_TRIP",
    "CD_Dash, 2.0, LONGER",
    // After its key has settled.
    "CD_Dash, 2.45, LONGER",
    // The client heard nothing for seconds, which is a lag spike.
    "CD_Dash, 9, ROUND_TRIP"
  })
  void aCooldownRunsFromItsPredictionToTheEndOfItsCopy(
      String effect, double end, Cooldown.Delay delay) {
    String trace =
        """
        C 1.0 start GA_Dash 1; apply EFFECT handle=5 key=1
        S 1.1 start GA_Dash 1; apply EFFECT handle=1 key=1; ack 1
        C 1.2 accept 1; copy EFFECT handle=6 key=1; ack 1; remove 5
        S 1.6 remove 1
        C %s remove 6
        """
            .formatted(end)
            .replace("EFFECT", effect + " policy=duration duration=0.5");
    assertThat(Played.capture(trace).records(Cooldown.ENDED))
        .extracting(Cooldown::delay)
        .containsExactly(delay);
    assertThat(Played.capture(trace).records(EffectLifetime.ALL))
        .singleElement()
        .returns(true, EffectLifetime::isCooldown)
        .returns(3, lifetime -> lifetime.applications().size());
  }

  @ParameterizedTest
  @CsvSource({
    "NoPredictionKey, NO_KEY",
    "TargetPredictionOff, NOT_PREDICTED",
    "Item.Key, OTHER",
    "Status.Immune, OTHER",
    "KeyHolderComponent, OTHER",
    "StackingRulesComponent, STACK_LIMIT",
    "removal tags, REMOVAL_TAGS",
    "TargetTagRequirementsGameplayEffectComponent, TAG_REQUIREMENTS"
  })
  void neitherATagNorAComponentIsASkip(String text, BlockReason kind) {
    assertThat(new Fact.EffectBlocked("GE_Focus", text, null).kind()).isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource({"1.5, '', 1", "2.25, '', 0", "1.5, '; added GE_Focus 2 0', 0"})
  void aLoggedRefusalOutsideAnyWindowIsSuspectedIfNothingElseCanBeTheAnswer(
      double time, String more, int refusals) {
    String trace =
        """
        C 1.0 sent 1; added GE_Focus 5 1; applied GE_Focus; activated GA_Focus 1
        S 1.1 accept GA_Focus 1
        C 1.2 accept GA_Focus 1; ack 1; remove GE_Focus 5
        S %s block GE_Focus CustomCanApply%s
        """
            .formatted(time, more);
    assertThat(Played.logs(trace).records(Refusal.ALL))
        .hasSize(refusals)
        .allMatch(refusal -> refusal.basis() == Completeness.UNCERTAIN);
  }

  private static List<Difference> differences(Played played) {
    return played.records(Refusal.ALL).stream()
        .map(refusal -> refusal.blocker().difference())
        .toList();
  }
}
