package gastrace.cli.input;

import static gastrace.cli.input.Played.LAG;
import static gastrace.cli.input.Played.active;
import static gastrace.cli.input.Played.applied;
import static gastrace.cli.input.Played.blocked;
import static gastrace.cli.input.Played.executed;
import static gastrace.cli.input.Played.predicted;
import static gastrace.cli.input.Played.removing;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.input.Played.Ability;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Objects whose names differ between the processes, in logs that show no grant. */
class NativeNamesTest {
  private static final String FOCUS = "Default__FocusEffect_2";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "5.6, MyDash, MyDash, MyDash",
    "5.6, MyCombo_2, MyCombo, MyCombo_2",
    "5.4, MyCombo_2, MyCombo, MyCombo_2",
    "5.4, MyCombo_2, MyCombo_2, MyCombo_2",
    "5.7, MyCombo_02, MyCombo_02, MyCombo_02",
    "5.5, GA_Combo_2_C, GA_Combo_2_C, GA_Combo_2"
  })
  void anAbilityHasItsClassNameOnBothSides(
      String engine, String className, String instanceName, String shown) {
    Played match = new Played(engine);
    for (int player = 1; player <= 2; player++) {
      Ability ability = new Ability(player, 10 * player, className, instanceName);
      for (int key = 1; key <= 3; key++) {
        double time = 5 * key + player / 20.0;
        String effect = active(FOCUS, key, key);
        match
            .activate(
                ability,
                time,
                key,
                List.of(predicted(effect), applied(FOCUS)),
                player == 2 && key == 1
                    ? List.of(blocked(FOCUS))
                    : List.of(executed(FOCUS), applied(FOCUS)))
            .client(player, time + 2 * LAG, removing(effect, -1))
            .end(ability, time + 1);
      }
    }
    assertThat(match.findings(folder))
        .containsExactly("can-apply-divergence FocusEffect_2 chance confirmed 1");
    assertThat(match.check(folder, "text").out())
        .contains("showed on client2", "key 1, " + shown + ",", "6 prediction keys: 6 accepted");
  }

  @Test
  void anEffectMadeAtRunTimeIsOneEffectUnderBothItsNumbers() {
    Ability ability = Ability.blueprint(1, "GA_Loot");
    Played match = new Played("5.6");
    for (int key = 1; key <= 2; key++) {
      String ours = "Bounty_" + key;
      String theirs = "Bounty_" + (key + 7);
      match
          .activate(
              ability,
              5 * key,
              key,
              List.of(predicted(active(ours, key, key)), applied(ours)),
              key == 1 ? List.of(executed(theirs), applied(theirs)) : List.of(blocked(theirs)))
          .client(1, 5 * key + 2 * LAG, removing(active(ours, key, key), -1))
          .end(ability, 5 * key + 1);
    }
    assertThat(match.findings(folder))
        .containsExactly("can-apply-divergence Bounty chance confirmed 2");
  }
}
