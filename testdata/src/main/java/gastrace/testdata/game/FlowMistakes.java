package gastrace.testdata.game;

import static gastrace.testdata.game.Assets.ability;

import gastrace.testdata.engine.Activation;
import gastrace.testdata.scenario.Fault;
import java.util.List;

/** Mistakes in how an ability runs and ends. */
final class FlowMistakes {
  private FlowMistakes() {}

  static List<Mistake> all() {
    return List.of(
        new Mistake(
            Fault.LOOSE_TAG_CLEARED_ON_SERVER,
            "Equip",
            run ->
                EffectMistakes.holdLooseTag(
                    run.self, "Weapon.Equipped", run.isServer() ? 0.5 : Mistake.LINGER_SECONDS)),
        new Mistake(
            Fault.SERVER_RUNS_ON, ability("Block", run -> endUnannounced(run, !run.isServer()))),
        new Mistake(
            Fault.CLIENT_RUNS_ON, ability("Revive", run -> endUnannounced(run, run.isServer()))),
        new Mistake(Fault.SERVER_CUT_SHORT, ability("Throw", FlowMistakes::throwSpear)),
        new Mistake(Fault.EVENT_TWICE_ON_SERVER, "Reload", FlowMistakes::reload),
        new Mistake(
                Fault.MONTAGE_OUTLIVES_REJECTION,
                "Taunt",
                run -> run.playMontageOnMesh("AM_Taunt", 5))
            .racingStun(),
        new Mistake(
            Fault.COOLDOWN_AS_FIRE_RATE,
            ability("Pistol", Assets.lasting(0.05, run -> {}))
                .withCooldown(Assets.cooldown("Pistol", 0.12))));
  }

  private static void endUnannounced(Activation run, boolean thisSide) {
    if (thisSide) {
      run.delay(0.3, run::endLocally);
    } else {
      run.endAfter(Mistake.LINGER_SECONDS);
    }
  }

  private static void throwSpear(Activation run) {
    if (run.isServer()) {
      run.delay(0.7, run::end);
    } else {
      run.endAfter(0.2);
    }
  }

  private static void reload(Activation run) {
    Runnable notify = () -> run.sendEvent("Event.Reload.Done");
    run.delay(0.3, notify);
    if (run.isServer()) {
      run.delay(0.35, notify);
    }
  }
}
