package gastrace.testdata.game;

import static gastrace.testdata.game.Mistake.inUnsentWindow;

import gastrace.testdata.engine.Ability;
import gastrace.testdata.engine.AckRing;
import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.AttributeDef;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.engine.Key;
import gastrace.testdata.scenario.Fault;
import java.util.List;

/** Mistakes in how keys are made, sent and chained. */
final class KeyMistakes {
  private static final AttributeDef GRIT = Assets.replicated("Grit", 1000);
  private static final AttributeDef ARROWS = Assets.replicated("Arrows", 1000);
  private static final Effect GRAPPLE_COST = Assets.cost("Grapple", GRIT, 10);
  private static final Effect VOLLEY_COST = Assets.cost("Volley", ARROWS, 5);
  private static final Effect STANCE = lingering("Stance");
  private static final Effect GUARD = lingering("Guard");
  private static final Effect EMPOWERED = lingering("Empowered");
  private static final Effect SCANNING = lingering("Scanning");
  private static final Effect VAULTING = lingering("Vaulting");
  private static final Effect CHARGED = Assets.status("Charged", 2);
  private static final int DEEP_CHAIN = 20;

  private KeyMistakes() {}

  static List<Mistake> all() {
    return List.of(
        independentChild(
            Fault.CHILD_OUTLIVES_PARENT,
            "Lunge",
            "Riposte",
            Assets.cost("Riposte", Assets.STAMINA, 5)),
        independentChild(
            Fault.CHILD_REPLAYS_CUE, "Leap", "Whirlwind", Assets.looping("Whirlwind", 2)),
        new Mistake(
                Fault.CHILD_NOT_LINKED, "Stance", run -> run.self.predict(() -> run.apply(STANCE)))
            .racingStun(),
        unsentParent(),
        new Mistake(
            Fault.KEY_NEVER_SENT, "Guard", run -> inUnsentWindow(run, () -> run.apply(GUARD))),
        new Mistake(
                Fault.COST_KEY_NEVER_SENT,
                "Grapple",
                run -> inUnsentWindow(run, () -> run.apply(GRAPPLE_COST)))
            .on(GRIT),
        new Mistake(Fault.ACK_NEVER_WRITTEN, "Scan", KeyMistakes::scan),
        new Mistake(
                Fault.ACK_OVERWRITTEN, "Volley", run -> lapRing(run, () -> run.apply(VOLLEY_COST)))
            .on(ARROWS),
        new Mistake(
            Fault.STALE_KEY_GRANTS_TAG,
            "Empower",
            run -> Mistake.reuseActivationKey(run, EMPOWERED)),
        new Mistake(Fault.RING_SLOT_OVERWRITTEN, "Sonar", run -> lapRing(run, () -> {})),
        new Mistake(Fault.CHAIN_TOO_DEEP, "ChainLightning", run -> nest(run, DEEP_CHAIN)));
  }

  private static Effect lingering(String name) {
    return Assets.status(name, Mistake.LINGER_SECONDS);
  }

  private static Mistake independentChild(
      Fault fault, String parentName, String childName, Effect work) {
    Ability child = Assets.unstoppable(childName, Assets.lasting(0.5, run -> run.apply(work)));
    Ability parent =
        Assets.ability(parentName, Assets.lasting(0.6, run -> activateOnClient(run, child)))
            .withCooldown(Assets.cooldown(parentName, 2));
    return new Mistake(fault, parent).chaining(child).racingStun();
  }

  private static Mistake unsentParent() {
    Ability child = Assets.ability("Land", Assets.lasting(0.3, run -> {}));
    return new Mistake(
            Fault.PARENT_NEVER_SENT,
            "Vault",
            run ->
                inUnsentWindow(
                    run,
                    () -> {
                      run.apply(VAULTING);
                      activateOnClient(run, child);
                    }))
        .chaining(child);
  }

  private static void activateOnClient(Activation run, Ability child) {
    if (!run.isServer()) {
      run.self.abilities.tryActivate(child);
    }
  }

  private static void scan(Activation run) {
    if (!run.isServer()) {
      inUnsentWindow(
          run,
          () -> {
            run.apply(SCANNING);
            run.self.callServer(
                "ServerStartScan",
                run.self.scopedKey(),
                (server, ignored) -> server.effects.apply(SCANNING, server, Key.NONE));
          });
    }
  }

  /** Two sync points in one frame, with a window for each of many traces between them. */
  private static void lapRing(Activation run, Runnable work) {
    Runnable lap =
        () -> {
          run.sync(work);
          for (int trace = 1; trace < AckRing.SLOTS; trace++) {
            run.self.predict(() -> {});
          }
          run.sync(() -> {});
        };
    if (run.isServer()) {
      lap.run();
    } else {
      run.delay(0.2, lap);
    }
  }

  private static void nest(Activation run, int depth) {
    if (depth == 0) {
      run.apply(CHARGED);
    } else {
      run.self.predict(() -> nest(run, depth - 1));
    }
  }
}
