package gastrace.parsers.align;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanTest {
  private final Played played = new Played();

  private static List<List<String>> paths(Plan plan) {
    return plan.matches().stream()
        .map(match -> match.stream().map(member -> member.lane().path()).toList())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.4, -90, 86_400})
  void findsTheClockOffset(double ahead) {
    for (int key = 1; key <= 6; key++) {
      played.activation("a", ahead, "P0", key, "GA_Dash", 100 + key);
    }
    Pairing.Fit fit = played.plan().matches().get(0).get(1).fit();
    assertThat(fit.offset()).isCloseTo(ahead, within(0.001));
    assertThat(fit.score()).isEqualTo(6);
  }

  @Test
  void tellsClientsWithTheSameKeysAndAbilitiesApartByTheirRhythm() {
    for (int key = 1; key <= 6; key++) {
      played.activation("a", 30, "P1", key, "GA_Dash", key * key);
      played.activation("b", -7, "P0", key, "GA_Dash", 10.5 + key);
    }
    Plan plan = played.plan();
    assertThat(paths(plan)).containsExactly(List.of("server", "a", "b"));
    assertThat(plan.matches().get(0).subList(1, 3))
        .extracting(member -> member.fit().holder())
        .containsExactly("P1", "P0");
  }

  @Test
  void keepsApartAClientWhoseAcceptancesTheServerLacks() {
    played.activation("a", 0, "P0", 1, "GA_Dash", 1);
    played.event("b", 1, "'ev':'ability.activated','key':1,'ability':'GA_Other'");
    played.event("b", 1.1, "'ev':'ability.accepted','key':1,'ability':'GA_Other'");
    Plan plan = played.plan();
    assertThat(paths(plan)).containsExactly(List.of("server", "a"), List.of("b"));
    assertThat(plan.mismatches())
        .singleElement()
        .asString()
        .startsWith("b and server are from different matches");
  }

  @Test
  void aClientThatHeardNoVerdictIsLeftAloneWithoutBlame() {
    played.activation("a", 0, "P0", 1, "GA_Dash", 1);
    played.event("b", 1, "'ev':'ability.activated','key':9,'ability':'GA_Other'");
    Plan plan = played.plan();
    assertThat(plan.mismatches()).isEmpty();
    assertThat(plan.notices())
        .singleElement()
        .asString()
        .startsWith("b has no prediction key in common");
  }

  @Test
  void twoServersAreTwoMatches() {
    played.activation("a", 0, "P0", 1, "GA_Dash", 1);
    played.event(
        "server-2", 1, "'ev':'ability.accepted','actor':'P0','key':5,'ability':'GA_Other'");
    Plan plan = played.plan();
    assertThat(paths(plan)).containsExactly(List.of("server", "a"), List.of("server-2"));
    assertThat(plan.mismatches()).singleElement().asString().contains("2 servers");
  }

  @Test
  void oneHeardVerdictOutvotesKeysThatAStallHeldUp() {
    played.activation("a", 0, "P0", 1, "GA_Dash", 1);
    for (int key = 2; key <= 5; key++) {
      String fields = "'key':" + key + ",'ability':'GA_Fire'";
      played.event("a", 2 + key * 0.1, "'ev':'ability.activated'," + fields);
      played.event("server", 10, "'ev':'ability.accepted','actor':'P0'," + fields);
    }
    assertThat(played.plan().matches().get(0).get(1).fit().offset()).isCloseTo(0, within(0.001));
  }

  @Test
  void aKeyOutvotesValuesThatRecur() {
    played.activation("a", 0, "P0", 1, "GA_Dash", 1);
    for (int mana = 1; mana <= 5; mana++) {
      String fields = "'ev':'attribute','actor':'P0','attribute':'Mana','current':" + mana;
      played.event("server", 10 + mana, fields);
      played.event("a", 30 + mana, fields + ",'cause':'replicated'");
    }
    assertThat(played.plan().matches().get(0).get(1).fit().offset()).isCloseTo(0, within(0.001));
  }

  @Test
  void valuesNarrowDownTripsThatWereAllHeldUp() {
    for (int key = 1; key <= 3; key++) {
      played.event("a", key, "'ev':'ability.activated','ability':'GA_Fire','key':" + key);
    }
    for (int key = 1; key <= 3; key++) {
      String accepted = "'ev':'ability.accepted','actor':'P0','ability':'GA_Fire','key':" + key;
      played.event("server", 9, accepted);
      played.event("a", 9.05, accepted);
    }
    String value = "'ev':'attribute','actor':'P0','attribute':'Mana','current':1";
    played.event("server", 12, value);
    played.event("a", 12.05, value + ",'cause':'replicated'");
    assertThat(played.plan().matches().get(0).get(1).fit().offset()).isCloseTo(0, within(0.3));
  }

  @Test
  void aLateJoinerIsNotTakenForAnEarlierPlayerWithTheSameScript() {
    for (int key = 1; key <= 6; key++) {
      played.activation("a", 0, "a", key, "GA_Dash", key);
    }
    for (int tick = 0; tick < 20_000; tick++) {
      played.event("server", 10 + tick / 1000.0, "'ev':'tag','actor':'a','tag':'Busy','count':1");
    }
    for (int key = 1; key <= 6; key++) {
      played.activation("b", 5, "b", key, "GA_Dash", 40 + key);
    }
    assertThat(paths(played.plan())).containsExactly(List.of("server", "a", "b"));
  }
}
