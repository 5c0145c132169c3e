package gastrace.testdata.engine;

import static gastrace.testdata.engine.Bench.COST;
import static gastrace.testdata.engine.Bench.MANA;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.ReplicationMode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MechanicsTest {
  @Test
  void aPredictedInstantLeavesTheBaseAloneUntilTheServerSendsIt() {
    Bench bench = new Bench(run -> run.apply(COST));

    bench.press();
    assertThat(List.of(bench.mana().base(), bench.mana().current())).containsExactly(100f, 90f);
    bench.settle();
    assertThat(List.of(bench.mana().base(), bench.mana().current())).containsExactly(90f, 90f);
    assertThat(bench.owner.effects.active()).isEmpty();
  }

  @Test
  void aRejectedKeyIsRolledBackAndStillCatchesUp() {
    Bench bench = new Bench(run -> run.apply(COST));
    bench.server.tags.change("Stunned", 1);

    bench.press();
    bench.settle();

    assertThat(bench.mana().current()).isEqualTo(100);
    assertThat(bench.caughtUp).containsExactly(1);
  }

  @Test
  void aDeniedKeyIsRolledBackAndNeverCatchesUp() {
    Bench bench = new Bench(run -> run.apply(COST));
    bench.server.abilities.denyNext();

    bench.press();
    bench.settle();

    assertThat(bench.mana().current()).isEqualTo(100);
    assertThat(bench.caughtUp).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"V5_3, 90", "V5_4_1, 100", "V5_5, 100"})
  void aRejectionReachesTheRootsChildFrom54(EngineVersion version, float mana) {
    Bench bench =
        new Bench(version, ReplicationMode.MIXED, run -> run.self.predict(() -> run.apply(COST)));
    bench.server.tags.change("Stunned", 1);

    bench.press();
    bench.settle();

    assertThat(bench.mana().current()).isEqualTo(mana);
  }

  @ParameterizedTest
  @CsvSource({"30, true", "31, false"})
  void aKey32LaterTakesTheRingSlot(int between, boolean firstCatchesUp) {
    Bench bench = new Bench(run -> {});

    bench.ping();
    bench.skipKeys(between);
    bench.ping();
    bench.settle();

    assertThat(bench.caughtUp).contains(between + 2);
    assertThat(bench.caughtUp.contains(1)).isEqualTo(firstCatchesUp);
  }

  @ParameterizedTest
  @CsvSource({"V5_3, 31, 100", "V5_3, 200, 90", "V5_4, 31, 90", "V5_4, 200, 100", "V5_5, 200, 90"})
  void eachVersionSweepsAnUnsentKeyInItsOwnWay(EngineVersion version, int between, float mana) {
    Bench bench = new Bench(version, ReplicationMode.MIXED, run -> {});
    bench.owner.predict(
        () -> bench.owner.effects.apply(COST, bench.owner, bench.owner.scopedKey()));

    bench.skipKeys(between);
    bench.ping();
    bench.settle();

    assertThat(bench.mana().current()).isEqualTo(mana);
  }

  @Test
  void keysWrapTo1() {
    EngineProcess process = new EngineProcess(EngineVersion.V5_5, Short.MAX_VALUE, 0);

    assertThat(List.of(process.nextKey(), process.nextKey())).containsExactly(32_767, 1);
  }

  @Test
  void aMulticastIsSuppressedByItsKeyAlone() {
    Bench bench =
        new Bench(run -> run.self.cues.execute(run.isServer() ? "Other" : "Predicted", ""));

    bench.press();
    bench.settle();

    assertThat(bench.cues).containsExactly("Predicted Executed");
  }

  @Test
  void theThirdMulticastOfAnUpdateIsDropped() {
    Bench bench = new Bench(run -> {});

    List.of("A", "B", "C").forEach(cue -> bench.server.cues.execute(cue, ""));
    bench.settle();

    assertThat(bench.cues).containsExactly("A Executed", "B Executed");
  }

  @ParameterizedTest
  @CsvSource({"FULL, 1, 1", "MIXED, 1, 0", "MINIMAL, 0, 0"})
  void theModeDecidesWhoGetsEffectsAndEveryoneGetsValues(
      ReplicationMode mode, int onOwner, int onBystander) {
    Bench bench = new Bench(EngineVersion.V5_5, mode, run -> {});

    bench.server.effects.apply(Effect.infinite("GE_Buff").adding(MANA, 50).granting("Buffed"));
    bench.settle();

    assertThat(bench.owner.effects.active()).hasSize(onOwner);
    assertThat(bench.bystander.effects.active()).hasSize(onBystander);
    assertThat(bench.bystander.attributes.get(MANA).current()).isEqualTo(150);
    assertThat(bench.bystander.tags.count("Buffed")).isEqualTo(1);
  }

  @Test
  void stacksScaleAMultiplierAroundOneAndStopAtTheLimit() {
    Bench bench = new Bench(run -> {});
    Effect boost =
        Effect.infinite("GE_Boost").modifying(MANA, Modifier.Op.MULTIPLY, 1.5f).stackingTo(2);

    for (int i = 0; i < 3; i++) {
      bench.server.effects.apply(boost);
    }
    bench.settle();

    assertThat(bench.mana().current()).isEqualTo(200);
  }

  @Test
  void aPeriodicEffectIsNotPredicted() {
    Effect drain = Effect.lasting("GE_Drain", 0.7).adding(MANA, -5).every(0.3);
    Bench bench = new Bench(run -> run.apply(drain));

    bench.press();
    assertThat(bench.owner.effects.active()).isEmpty();
    bench.settle();
    assertThat(bench.mana().base()).isEqualTo(90);
  }

  @ParameterizedTest
  @CsvSource({"V5_6, false, 110, 120", "V5_7, false, 120, 120", "V5_7, true, 120, 110"})
  void aFurtherStackIsPredictedFrom57(
      EngineVersion version, boolean rejected, float atOnce, float settled) {
    Effect buff = Effect.infinite("GE_Buff").adding(MANA, 10).stackingTo(5).playing("Buff");
    Bench bench = new Bench(version, ReplicationMode.MIXED, run -> run.apply(buff));
    bench.server.effects.apply(buff);
    bench.settle();
    bench.server.tags.change("Stunned", rejected ? 1 : 0);

    bench.press();
    assertThat(bench.mana().current()).isEqualTo(atOnce);
    bench.settle();
    assertThat(bench.mana().current()).isEqualTo(settled);
    assertThat(bench.cues).filteredOn("Buff OnActive"::equals).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"V5_6, false, 0", "V5_7, false, 1", "V5_7, true, 0"})
  void from57OnlyARejectionTakesAPredictedTagBack(
      EngineVersion version, boolean rejected, int left) {
    Effect buff =
        Effect.infinite("GE_Buff")
            .granting("Buffed")
            .requiring("Custom", self -> !self.isAuthority());
    Bench bench = new Bench(version, ReplicationMode.MIXED, run -> run.apply(buff));
    bench.server.tags.change("Stunned", rejected ? 1 : 0);

    bench.press();
    bench.settle();

    assertThat(bench.owner.effects.active()).isEmpty();
    assertThat(bench.owner.tags.count("Buffed")).isEqualTo(left);
  }

  @Test
  void from57TheOwnerGetsATagsCountAndOthersItsPresence() {
    Effect buff = Effect.lasting("GE_Buff", 1.5).granting("Buffed");
    Bench bench =
        new Bench(
            EngineVersion.V5_7,
            ReplicationMode.MIXED,
            run -> {
              run.apply(buff);
              run.apply(buff);
            });

    bench.press();
    bench.settle();
    assertThat(bench.owner.tags.count("Buffed")).isEqualTo(2);
    assertThat(bench.bystander.tags.count("Buffed")).isEqualTo(1);
    bench.settle();
    assertThat(bench.owner.tags.count("Buffed")).isZero();
    assertThat(bench.bystander.tags.count("Buffed")).isZero();
  }
}
