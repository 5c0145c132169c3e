package gastrace.cli.input;

import static gastrace.cli.input.Played.LAG;
import static gastrace.cli.input.Played.active;
import static gastrace.cli.input.Played.added;
import static gastrace.cli.input.Played.applied;
import static gastrace.cli.input.Played.blocked;
import static gastrace.cli.input.Played.caughtUp;
import static gastrace.cli.input.Played.cue;
import static gastrace.cli.input.Played.predicted;
import static gastrace.cli.input.Played.removing;
import static gastrace.cli.input.Played.sent;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.input.Played.Ability;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs of 5.7, where a client predicts further stacks of an effect that it has. */
class PredictedStacksTest {
  private static final Ability RAGE = Ability.blueprint(1, "GA_Rage");
  private static final String EFFECT = "Default__GE_Rage_C";
  private static final String CUE = "GameplayCue.Rage";
  private static final String OURS = active(EFFECT, 2, 1);
  private static final String THEIRS = active(EFFECT, 1, 1);
  private static final String FULL =
      "LogGameplayEffects: Application of " + EFFECT + " denied (StackLimit)";
  private static final List<String> PREDICTED =
      List.of(
          "LogGameplayEffects: This Gameplay Effect ["
              + OURS
              + "] has applied [1] stacks when it had to stack.",
          count(OURS, 1, 2),
          cue(CUE, "OnActive"),
          cue(CUE, "WhileActive"),
          applied(EFFECT));
  private static final List<String> STACKED = List.of(count(THEIRS, 1, 2), applied(EFFECT));
  private static final double ANSWER = 10 + 2 * LAG;

  @TempDir Path folder;

  private static String count(String active, int from, int to) {
    return "LogGameplayEffects: Verbose: OnStackCountChange: %s. OldStackCount: %d. NewStackCount: %d"
        .formatted(active, from, to);
  }

  private static String[] arrival(String active, int cues) {
    return new String[] {
      "LogGameplayEffects: Verbose: PostReplicatedAdd (Non-Auth): %s. Pending( OnActive: %d WhileActive: %d )"
          .formatted(active, cues, cues),
      added(active).replace("Auth: 1", "Auth: 0")
    };
  }

  /** Key 1 starts the effect, and under key 2 each side does as given. */
  private static Played stack(String engine, List<String> onClient, List<String> onServer) {
    String first = active(EFFECT, 1, 1);
    return new Played(engine)
        .client(1, 5 + 2 * LAG, arrival(OURS, 0))
        .activate(
            RAGE,
            5,
            1,
            List.of(predicted(first), cue(CUE, "OnActive"), applied(EFFECT)),
            List.of(added(THEIRS), applied(EFFECT)))
        .client(1, 5 + 2 * LAG, removing(first, -1))
        .end(RAGE, 6)
        .activate(RAGE, 10, 2, onClient, onServer)
        .end(RAGE, 11);
  }

  @ParameterizedTest
  @ValueSource(strings = {"5.7", "5.8", ""})
  void aStackThatBothSidesAddRaisesNothing(String engine) {
    Played match = stack(engine, PREDICTED, STACKED).client(1, ANSWER, count(OURS, 1, 2));
    assertThat(match.check(folder, "jsonl").findings()).isEmpty();
    Run report = match.check(folder, "text");
    assertThat(report.exit()).isZero();
    assertThat((report.out() + report.err()).contains("read as 5.7:"))
        .isEqualTo(engine.equals("5.8"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"5.7", ""})
  void theServerRefusesAStack(String engine) {
    Played match =
        stack(engine, PREDICTED, List.of(blocked(EFFECT)))
            .client(1, ANSWER, removing(OURS, 1), count(OURS, 2, 1));
    assertThat(match.findings(folder))
        .containsExactly("can-apply-divergence GE_Rage chance confirmed 2");
  }

  @Test
  void theClientRefusesAStack() {
    assertThat(stack("5.7", List.of(FULL), STACKED).findings(folder))
        .containsExactly("can-apply-divergence GE_Rage stack-limit confirmed 2");
  }

  @Test
  void bothSidesRefuseAStack() {
    assertThat(stack("5.7", List.of(FULL), List.of(FULL)).findings(folder)).isEmpty();
  }

  @Test
  void anEffectThatExpiresUnderAPredictedStackStartsAgain() {
    String again = active(EFFECT, 3, 2);
    Played match =
        stack("5.7", PREDICTED, List.of(added(active(EFFECT, 2, 2)), applied(EFFECT)))
            .server(10.05, removing(THEIRS, -1).replace("Auth: 0", "Auth: 1"))
            .client(
                1,
                10.15,
                "LogGameplayEffects: Verbose: PreReplicatedRemove (Non-Auth): "
                    + OURS
                    + ". Premature: 0 Inhibited: 0. Pending( Remove: 0 OnActive: 0 WhileActive: 0 )",
                cue(CUE, "Removed"))
            .client(1, ANSWER, arrival(again, 1))
            .client(1, ANSWER, cue(CUE, "OnActive"), cue(CUE, "WhileActive"));
    assertThat(match.findings(folder)).isEmpty();
  }

  /** The client has no copy to stack on, so it predicts a new effect, and hears the cue again. */
  @ParameterizedTest
  @ValueSource(strings = {"0", "false"})
  void withoutPredictedStacksTheServerClearsTheKey(String off) {
    String fresh = active(EFFECT, 3, 2);
    Played match =
        stack("5.7", List.of(predicted(fresh), cue(CUE, "OnActive"), applied(EFFECT)), STACKED)
            .client(1, ANSWER, removing(fresh, -1), cue(CUE, "OnActive"));
    assertThat(match.findings(folder)).isEmpty();
    assertThat(
            match.withCommand("AbilitySystem.AllowPredictiveStackingGEs " + off).findings(folder))
        .singleElement()
        .asString()
        .startsWith("double-played-cue GameplayCue.Rage server-stacked");
  }

  @Test
  void aRejectedStackGoesWithThePredictedEffectThatItWasOn() {
    String fresh = active(EFFECT, 7, 3);
    String failed =
        "LogAbilitySystem: Display: ClientActivateAbilityFailed_Implementation. PredictionKey :%d Ability: Default__GA_Rage_C";
    Played match =
        stack("5.7", PREDICTED, STACKED)
            .client(1, 20, sent(3, "ServerTryActivateAbility"), predicted(fresh), power(20, 22))
            .client(1, 20.1, sent(4, "ServerTryActivateAbility"))
            .client(
                1, 20.1, PREDICTED.get(0).replace(OURS, fresh), count(fresh, 1, 2), power(22, 24))
            .client(1, 20.2, removing(fresh, -1), power(24, 20), failed.formatted(3), caughtUp(3))
            .client(1, 20.3, failed.formatted(4), caughtUp(4));
    assertThat(match.findings(folder))
        .hasSize(2)
        .allMatch(found -> found.startsWith("activation-rejected"));
  }

  private static String power(int from, int to) {
    return "LogGameplayEffects: [ROLE_AutonomousProxy] InternalUpdateNumericalAttribute Power OldValue = %d.00  NewValue = %d.00."
        .formatted(from, to);
  }

  @Test
  void anAbsentCueTagIsReportedWhereNoRejectionExplainsIt() {
    Played match =
        stack("5.7", PREDICTED, STACKED)
            .client(
                1,
                20,
                "LogAbilitySystem: Warning: Attempted to remove tag: GameplayCue.Block from tag count container, but it is not explicitly in the container!");
    assertThat(match.findings(folder)).singleElement().asString().startsWith("engine-warning");
  }
}
