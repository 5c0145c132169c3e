package gastrace.cli.input;

import static gastrace.cli.input.Played.LAG;
import static gastrace.cli.input.Played.ack;
import static gastrace.cli.input.Played.active;
import static gastrace.cli.input.Played.added;
import static gastrace.cli.input.Played.applied;
import static gastrace.cli.input.Played.blocked;
import static gastrace.cli.input.Played.caughtUp;
import static gastrace.cli.input.Played.cue;
import static gastrace.cli.input.Played.executed;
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

/** Signals and target data that the server acknowledges before its task does the work. */
class StoredKeysTest {
  private static final String HIT = "Default__GE_Hit_C";
  private static final String BURN = "Default__GE_Burn_C";
  private static final String CUE = "GameplayCue.Hit";
  private static final double SIGNAL = 10.5;
  private static final double ACK = SIGNAL + LAG;

  @TempDir Path folder;
  private final Played match = new Played("5.6");

  /** The player predicts a hit under a signal's key, which the server acknowledges with no work. */
  private void swing(int player, int key) {
    Ability slam = Ability.blueprint(player, "GA_Slam");
    String hit = active(HIT, 2, key);
    String cost = "Default__GE_Cost_C";
    match
        .activate(
            slam,
            10 - player / 10.0,
            key - 1,
            List.of(predicted(active(cost, 1, key - 1)), applied(cost)),
            List.of(executed(cost), applied(cost)))
        .client(player, 10 - player / 10.0 + 2 * LAG, removing(active(cost, 1, key - 1), -1))
        .client(player, SIGNAL, sent(key, "ServerSetReplicatedEvent"), predicted(hit))
        .client(player, SIGNAL, applied(HIT), cue(CUE, "Executed"))
        .server(ACK, ack(key))
        .client(player, ACK + LAG, caughtUp(key), removing(hit, -1))
        .end(slam, 12);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.03, 0.6})
  void anotherCauseOfTheCueIsNoSecondPlay(double wait) {
    swing(1, 2);
    match
        .server(ACK + wait, executed(HIT), applied(HIT))
        .server(ACK + wait + 0.02, executed(BURN))
        .client(1, ACK + wait + 0.02 + LAG, cue(CUE, "Executed"));
    assertThat(match.findings(folder)).isEmpty();
  }

  @Test
  void aSecondPlayWithNoOtherCauseShowsThatTheKeyWasLost() {
    swing(1, 2);
    match.server(ACK + 0.3, executed(HIT), applied(HIT));
    match.client(1, ACK + 0.3 + LAG, cue(CUE, "Executed"));
    assertThat(match.findings(folder))
        .containsExactly("double-played-cue GameplayCue.Hit key-lost confirmed 2");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.03, 0.6})
  void aRefusalIsFoundOnTheStoredKey(double wait) {
    swing(1, 2);
    match.server(ACK + wait, blocked(HIT));
    assertThat(match.findings(folder))
        .containsExactly("can-apply-divergence GE_Hit chance confirmed 1");
    assertThat(match.check(folder, "text").out()).contains("predicted GE_Hit under key 2");
  }

  @Test
  void somebodyElsesRefusalDuringTheWaitIsNotBlamedOnTheKey() {
    swing(1, 2);
    match.server(ACK + 0.03, blocked(HIT)).server(ACK + 0.06, executed(HIT), applied(HIT));
    assertThat(match.findings(folder)).isEmpty();
  }

  @Test
  void aRefusalAfterTheAbilityHasEndedIsNotBlamedOnTheKey() {
    swing(1, 2);
    match.end(Ability.blueprint(1, "GA_Slam"), ACK).server(ACK + 0.4, blocked(HIT));
    assertThat(match.findings(folder)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 40})
  void twoPlayersWhoWaitTogetherAreNeitherBlamed(int secondKey) {
    swing(1, 2);
    swing(2, secondKey);
    match.server(ACK + 0.03, blocked(HIT)).server(ACK + 0.06, executed(HIT), applied(HIT));
    assertThat(match.findings(folder)).isEmpty();
  }

  @Test
  void ofTwoKeysWithOneNumberTheRefusalIsThatOfTheOneThatTriedTheEffect() {
    match.server(ACK, blocked(HIT));
    swing(1, 2);
    Ability jump = Ability.blueprint(2, "GA_Jump");
    match
        .activate(jump, 9, 1, List.of(), List.of())
        .client(2, SIGNAL, sent(2, "ServerSetReplicatedEvent"))
        .server(ACK, ack(2))
        .client(2, ACK + LAG, caughtUp(2))
        .end(jump, 12);
    assertThat(match.findings(folder))
        .containsExactly("can-apply-divergence GE_Hit chance confirmed 1");
    assertThat(match.check(folder, "text").out()).contains("showed on client1");
  }

  @Test
  void workBeforeAnotherPlayersWindowStillBelongsToTheStoredKey() {
    swing(1, 2);
    Ability jump = Ability.blueprint(2, "GA_Jump");
    match
        .server(ACK + 0.05, executed(HIT), applied(HIT))
        .activate(jump, ACK + 0.05 - LAG, 9, List.of(), List.of())
        .end(jump, 12)
        .server(ACK + 0.15, executed(BURN))
        .client(1, ACK + 0.15 + LAG, cue(CUE, "Executed"));
    assertThat(match.findings(folder)).isEmpty();
  }

  @Test
  void aLastingEffectThatPrintsItsKeyLongAfterTheAckIsTheAnswer() {
    swing(1, 2);
    match.server(ACK + 0.7, added(active(HIT, 1, 2)), applied(HIT));
    assertThat(match.check(folder, "jsonl").findings()).isEmpty();
  }

  @Test
  void anUnprintedTargetDataKeyIsAChildOfItsShot() {
    Ability shot = Ability.blueprint(1, "GA_Shot");
    match
        .activate(shot, 10, 1, List.of(blocked(HIT)), List.of())
        .server(10 + LAG, executed(HIT), applied(HIT), ack(2))
        .client(1, 10 + 2 * LAG, caughtUp(2))
        .end(shot, 11);
    assertThat(match.findings(folder))
        .containsExactly("can-apply-divergence GE_Hit chance confirmed 1");
  }

  @Test
  void anOverlapJustBeforeAnActivationIsNotItsWork() {
    Ability dash = Ability.blueprint(1, "GA_Dash");
    match
        .activate(
            dash,
            10,
            1,
            List.of(predicted(active(HIT, 1, 1)), applied(HIT), cue(CUE, "Executed")),
            List.of(blocked(HIT), executed(HIT), applied(HIT), executed(HIT), applied(HIT)))
        .client(1, 10 + 2 * LAG, removing(active(HIT, 1, 1), -1), cue(CUE, "Executed"))
        .end(dash, 11);
    assertThat(match.findings(folder)).isEmpty();
  }
}
