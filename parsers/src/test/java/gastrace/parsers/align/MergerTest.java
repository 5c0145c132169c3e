package gastrace.parsers.align;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gastrace.parsers.event.Fact;
import gastrace.parsers.event.TraceStream;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MergerTest {
  private final Played played = new Played();

  private static Stream<Merged> ofAbilities(List<Merged> timeline) {
    return timeline.stream().filter(merged -> merged.event().fact() instanceof Fact.OfAbility);
  }

  /** For each of the server's events with a key, the clients whose key it was taken to be. */
  private List<String> owners() {
    return played.timeline().stream()
        .filter(merged -> !merged.event().stream().isClient() && merged.event().hasClientKey())
        .map(
            merged ->
                merged.owners().stream().map(TraceStream::name).collect(Collectors.joining("+")))
        .toList();
  }

  @Test
  void eachVerdictFallsWithinItsRoundTripThoughTheClientsClockDrifts() {
    int keys = 600;
    for (int key = 1; key <= keys; key++) {
      // By the end the clock has gained more than a round trip.
      played.activation("a", 50 + key * 0.0002, "P0", key, "GA_Dash", key);
    }
    List<Merged> timeline = played.timeline();
    assertThat(timeline).isSortedAccordingTo(Comparator.comparingDouble(Merged::time));
    assertThat(
            ofAbilities(timeline)
                .map(merged -> merged.event().stream().name())
                .collect(Collectors.joining(" ", "", " ")))
        .isEqualTo("a server a ".repeat(keys));
  }

  @Test
  void aClockThatIsSetBackDoesNotTurnTheTimelineBack() {
    played.activation("a", 0, "P0", 1, "GA_Dash", 100);
    played.event(
        "a",
        101,
        "'ev':'key.opened','key':2}\n{'t':5,'ev':'key.opened','key':3}\n{'t':7,'ev':'key.opened','key':4");
    assertThat(
            played.timeline().stream()
                .filter(merged -> merged.event().fact() instanceof Fact.KeyOpened)
                .map(merged -> Math.round(merged.time())))
        .containsExactly(1L, 1L, 3L);
  }

  @Test
  void collidingKeysGoToTheClientsThatSentThem() {
    for (int key = 1; key <= 3; key++) {
      played.activation("a", 20, "P1", key, "GA_Dash", key);
      played.activation("b", -3, "P0", key, "GA_Fire", key + 0.01);
    }
    assertThat(owners()).containsExactly("a", "b", "a", "b", "a", "b");
  }

  @Test
  void theKeyOfAPlayerWithoutAStreamGoesToNobody() {
    played.activation("a", 0, "P0", 1, "GA_Dash", 1).activation("a", 0, "P0", 2, "GA_Dash", 2);
    played.event(
        "server", 2.01, "'ev':'ability.accepted','actor':'P9','key':2,'ability':'GA_Dash'");
    assertThat(owners()).containsExactly("a", "a", "");
  }

  @Test
  void aRejectionWithoutAKeyGetsThatOfTheClientWhichHeardIt() {
    played.activation("a", 9, "P0", 1, "GA_Dash", 1).activation("b", 4, "P1", 1, "GA_Fire", 1.5);
    played.event("b", 6.95, "'ev':'ability.activated','key':2,'ability':'GA_Fire'");
    played.event("server", 3, "'ev':'ability.rejected','ability':'GA_Fire'");
    played.event("b", 7.05, "'ev':'ability.rejected','key':2,'ability':'GA_Fire'");
    assertThat(owners()).containsExactly("a", "b", "b");
  }

  @Test
  void firstTripsThatAHitchHeldUpDoNotMoveTheOffset() {
    playTwentyKeysThatAHitchHoldsUp();
    // So many that the next trip is not read ahead with the first ones.
    for (int tick = 0; tick < 20_000; tick++) {
      played.event(
          "a",
          10 + tick / 2000.0,
          "'ev':'attribute','actor':'P0','attribute':'Mana','current':1,'cause':'replicated'");
    }
    played.activation("a", 0, "P0", 21, "GA_Dash", 21);
    assertThat(
            ofAbilities(played.timeline())
                .filter(merged -> merged.event().key() == 21)
                .map(merged -> merged.event().stream().name()))
        .containsExactly("a", "server", "a");
  }

  @Test
  void aClientWhoseEveryTripWasHeldUpKeepsTheOffsetThatValuesGaveIt() {
    playTwentyKeysThatAHitchHoldsUp();
    String value = "'ev':'attribute','actor':'P0','attribute':'Mana','current':1";
    played.event("server", 12, value);
    played.event("a", 12.05, value + ",'cause':'replicated'");
    List<Double> times =
        played.timeline().stream()
            .filter(merged -> merged.event().fact() instanceof Fact.Attribute)
            .map(Merged::time)
            .toList();
    assertThat(times.get(1) - times.get(0)).isCloseTo(0, within(0.3));
  }

  private void playTwentyKeysThatAHitchHoldsUp() {
    String fields = "','actor':'P0','ability':'GA_Fire','key':";
    for (int key = 1; key <= 20; key++) {
      played.event("a", key * 0.1, "'ev':'ability.activated" + fields + key);
    }
    for (int key = 1; key <= 20; key++) {
      played.event("server", 9, "'ev':'ability.accepted" + fields + key);
      played.event("a", 9.05, "'ev':'ability.accepted" + fields + key);
    }
  }
}
