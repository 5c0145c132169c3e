package gastrace.testdata.engine;

import static gastrace.testdata.engine.Bench.COST;
import static gastrace.testdata.engine.Bench.MANA;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hitches, lag spikes, lost connections and relevancy. */
class StallTest {
  private final Bench bench = new Bench(run -> run.apply(COST));
  private final Machine client = bench.owner.machine;
  private final Machine server = bench.world.server;

  @Test
  void aHitchRunsNoFrameAndItsNextFrameReadsWhatWaited() {
    bench.press();
    int frame = client.frame();
    client.hitch(5);

    bench.run(5);
    assertThat(client.frame()).isEqualTo(frame);
    assertThat(bench.caughtUp).isEmpty();
    bench.world.step();
    assertThat(client.frame()).isEqualTo(frame + 1);
    assertThat(bench.caughtUp).containsExactly(1);
  }

  @Test
  void aHitchCountsAsFourTenthsOfASecondOfGameTime() {
    bench.server.effects.apply(Effect.lasting("GE_Buff", 1));
    server.hitch(5);

    bench.run(5.5);
    assertThat(bench.server.effects.active()).hasSize(1);
    bench.run(0.2);
    assertThat(bench.server.effects.active()).isEmpty();
  }

  @Test
  void aLongFrameMakesUpForThePeriodsThatItCovers() {
    bench.server.effects.apply(Effect.infinite("GE_Regeneration").adding(MANA, 1).every(0.1));
    server.hitch(5);

    bench.run(5.04);

    assertThat(bench.server.attributes.get(MANA).base()).isEqualTo(104);
  }

  @Test
  void theServerStopsReplicatingToASilentClient() {
    client.connection.spike(4, true, false);
    bench.server.attributes.addToBase(MANA, 1);
    bench.run(2);
    bench.server.attributes.addToBase(MANA, 1);

    bench.run(1);
    assertThat(bench.mana().base()).isEqualTo(101);
    assertThat(bench.bystander.attributes.get(MANA).base()).isEqualTo(102);
    bench.run(1.5);
    assertThat(bench.mana().base()).isEqualTo(102);
  }

  @ParameterizedTest
  @CsvSource({"true, 100", "false, 90"})
  void aSpikeHoldsOneDirectionAndLosesNothing(boolean up, float onServerMeanwhile) {
    client.connection.spike(3, up, !up);
    bench.press();

    bench.run(2.9);
    assertThat(bench.server.attributes.get(MANA).base()).isEqualTo(onServerMeanwhile);
    assertThat(bench.caughtUp).isEmpty();
    bench.settle();
    assertThat(bench.caughtUp).containsExactly(1);
  }

  @Test
  void anEffectThatArrivesThreeSecondsLateSkipsOnActive() {
    client.connection.spike(4, false, true);
    bench.server.effects.apply(Effect.infinite("GE_Glow").playing("Glow"));

    bench.run(5);

    assertThat(bench.cues).containsExactly("Glow WhileActive");
  }

  @Test
  void aCutConnectionLeavesThePredictionUntilBothSidesTimeOut() {
    client.connection.cut();
    bench.press();

    bench.run(Connection.TIMEOUT_SECONDS - 1);
    assertThat(bench.mana().current()).isEqualTo(90);
    assertThat(List.of(bench.owner, bench.server, bench.bystander)).noneMatch(Component::isGone);
    bench.run(2);
    assertThat(bench.caughtUp).isEmpty();
    assertThat(List.of(bench.owner, bench.server, bench.bystander)).allMatch(Component::isGone);
    assertThat(client.connection.canJoin()).isTrue();
  }

  @Test
  void theServerHearsOfAQuitAtOnceAndOfACrashNever() {
    client.connection.quit();
    bench.bystander.machine.connection.crash();

    bench.settle();
    assertThat(bench.world.gameMode.connected()).containsExactly(bench.bystander.machine);
    bench.run(Connection.TIMEOUT_SECONDS);
    assertThat(bench.world.gameMode.connected()).isEmpty();
    assertThat(bench.bystander.machine.connection.canJoin()).isFalse();
  }

  @Test
  void aClientThatJoinsGetsTheStateThatItMissed() {
    Machine viewer = bench.bystander.machine;
    viewer.connection.quit();
    bench.settle();
    bench.server.effects.apply(Effect.infinite("GE_Buff").adding(MANA, 50).granting("Buffed"));

    viewer.connection.join();
    bench.run(3);

    assertHasTheBuff(viewer);
  }

  @Test
  void anActorThatIsRelevantAgainIsANewCopyWithThePresentState() {
    Machine viewer = bench.bystander.machine;
    bench.server.setRelevant(viewer, false);
    bench.server.effects.apply(Effect.infinite("GE_Buff").adding(MANA, 50).granting("Buffed"));
    bench.settle();
    assertThat(viewer.components()).isEmpty();

    bench.server.setRelevant(viewer, true);
    bench.settle();

    assertHasTheBuff(viewer);
  }

  private void assertHasTheBuff(Machine viewer) {
    Component copy = Objects.requireNonNull(viewer.find(bench.server.actor));
    assertThat(copy.name).isNotEqualTo(bench.bystander.name);
    assertThat(copy.attributes.get(MANA).current()).isEqualTo(150);
    assertThat(copy.tags.count("Buffed")).isEqualTo(1);
  }
}
