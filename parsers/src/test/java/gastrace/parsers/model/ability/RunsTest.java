package gastrace.parsers.model.ability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gastrace.parsers.model.Played;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunsTest {
  private static final String STARTED =
      """
      C 1 start GA_Dash 1
      S 1.1 start GA_Dash 1; ack 1
      C 1.2 accept 1; ack 1
      """;

  private static String end(char side, double at) {
    return side + " " + at + " ability.ended ability=GA_Dash key=1\n";
  }

  private static String hit(char side, double at) {
    return side + " " + at + " event.fired tag=Event.Hit\n";
  }

  @Test
  void eachEndJoinsItsOwnSidesRunAndTheRunsAreTwins() {
    List<RunEnd> ends =
        Played.capture(STARTED + end('C', 2) + end('S', 2.1) + end('S', 2.2)).records(RunEnd.ALL);
    assertThat(ends.stream().filter(end -> end.run().ability().equals("GA_Dash")))
        .extracting(
            end -> end.run().start().onClient(),
            RunEnd::isRepeat,
            end -> end.run().twinEnd().onClient())
        .containsExactly(
            tuple(true, false, false), tuple(false, false, true), tuple(false, true, true));
  }

  @Test
  void aSilentClientWaitsThreeSettlingTimesForTheServersEnd() {
    assertThat(Played.capture(STARTED + end('C', 2) + end('S', 5.5)).records(EndMismatch.ALL))
        .isEmpty();
    assertThat(Played.capture(STARTED + end('C', 2) + end('S', 5.7)).records(EndMismatch.ALL))
        .singleElement()
        .isInstanceOfSatisfying(
            EndMismatch.RunsOn.class, late -> assertThat(late.seconds()).isBetween(3.55, 3.65));
  }

  @Test
  void anEventIsCountedOverOneStretchUntilItPauses() {
    String once = STARTED + hit('C', 1.3) + hit('S', 1.4);
    assertThat(Played.capture(once + hit('C', 8) + hit('S', 11.5)).records(EventCounts.UNEVEN))
        .isEmpty();
    assertThat(Played.capture(once + hit('C', 8) + hit('S', 11.7)).records(EventCounts.UNEVEN))
        .extracting(
            counts -> counts.at().onClient(),
            counts -> counts.more().size(),
            counts -> counts.fewer().size())
        .containsExactly(tuple(true, 1, 0), tuple(false, 1, 0));
  }

  @Test
  void aRejectionWithoutTagsIsPutDownToTheRunThatWasInTheWay() {
    Played played =
        Played.capture(
            STARTED
                + end('C', 2)
                + """
        C 3 start GA_Dash 2
        S 3.1 reject 2
        C 3.2 reject 2
        C 5 start GA_Dash 3
        S 5.1 reject 3 reason=Ability.Fail.Cooldown
        C 5.2 reject 3
        """);
    assertThat(played.records(Rejection.ALL))
        .extracting(each -> each.key().number(), Rejection::check, each -> each.blocking() != null)
        .containsExactly(
            tuple(2, FailedCheck.ALREADY_ACTIVE, true), tuple(3, FailedCheck.COOLDOWN, false));
    assertThat(played.records(AnsweredActivation.ALL))
        .filteredOn(each -> each.ability().equals("GA_Dash"))
        .extracting(AnsweredActivation::rejected)
        .containsExactly(false, true, true);
  }

  @Test
  void anotherAbilitysMontageIsNotTakenForARunsOwn() {
    String flinch =
        STARTED
            + "C 1.25 montage.started montage=AM_Dash key=1\n%s"
            + "S 1.9 montage.started montage=AM_Flinch%s\n";
    String unattributed =
        """
        C 1.3 start GA_Aim 2
        S 1.4 start GA_Aim 2; ack 2; montage.started montage=AM_Dash
        S 1.5 ability.ended ability=GA_Aim key=2
        """;
    assertThat(Played.capture(flinch.formatted("", "")).records(SwappedMontage.ALL)).hasSize(1);
    assertThat(
            Played.capture(flinch.formatted("", " key=9 serverKey=true"))
                .records(SwappedMontage.ALL))
        .isEmpty();
    assertThat(Played.capture(flinch.formatted(unattributed, "")).records(SwappedMontage.ALL))
        .isEmpty();
  }
}
