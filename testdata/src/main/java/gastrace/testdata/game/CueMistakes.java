package gastrace.testdata.game;

import static gastrace.testdata.game.Assets.looping;
import static gastrace.testdata.game.Mistake.lateOnServer;

import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.CueEvent;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.scenario.Fault;
import java.util.List;

/** Mistakes that play a cue twice, leave it on, or lose it. */
final class CueMistakes {
  private static final Effect SLAM =
      Effect.instant("GE_Slam").adding(Assets.STAMINA, -5).playing("GameplayCue.Slam");
  private static final Effect SHIELD = looping("Shield", 2);
  private static final Effect PARRY = looping("Parry", 0.08);
  private static final Effect CLOAK = looping("Cloak", 2);
  private static final Effect CURSE = looping("Curse", 2);
  private static final Effect BLOODLUST = looping("Bloodlust", 2).stackingTo(5);
  private static final Effect OVERHEAT = looping("Overheat", 2);
  private static final Effect GLOW = looping("Glow", 2);

  private static final Effect STAB =
      Effect.instant("GE_Stab").adding(Assets.STAMINA, -5).playing("GameplayCue.Stab");
  private static final Effect WARD = looping("Ward", 2);

  private CueMistakes() {}

  static List<Mistake> all() {
    return List.of(
        new Mistake(
            Fault.CUE_KEY_LOST, "Slam", run -> lateOnServer(run, 0.1, () -> run.apply(SLAM))),
        new Mistake(
            Fault.LOOPING_CUE_KEY_LOST,
            "Shield",
            run -> lateOnServer(run, 0.15, () -> run.apply(SHIELD))),
        new Mistake(Fault.CUE_PARAMS_DIFFER, "Cleave", CueMistakes::cleave),
        new Mistake(
            Fault.CUE_KEY_NEVER_SENT,
            "Kick",
            run ->
                Mistake.inUnsentWindow(run, () -> run.self.cues.execute("GameplayCue.Kick", ""))),
        new Mistake(Fault.LOCAL_CUE_AND_MULTICAST, "Stomp", CueMistakes::stomp),
        new Mistake(Fault.SHORT_EFFECT_REPLAYED, "Parry", run -> run.apply(PARRY)),
        new Mistake(
            Fault.ACK_BEFORE_EFFECT,
            "Cloak",
            run -> run.delay(run.isServer() ? 0.8 : 0.1, () -> run.sync(() -> run.apply(CLOAK)))),
        new Mistake(
            Fault.CUE_PREDICTED_ON_TARGET,
            "Curse",
            run -> run.target(Aim::atBot, hit -> hit.ifPresent(bot -> run.applyTo(bot, CURSE)))),
        new Mistake(Fault.STACKED_ON_SERVER, "Bloodlust", CueMistakes::bloodlust),
        new Mistake(
            Fault.BATCH_KEY_MISMATCH, Assets.ability("Railgun", CueMistakes::railgun).batched()),
        new Mistake(
            Fault.REMOVED_SUPPRESSED,
            Assets.ability("Glow", Assets.lasting(0.5, CueMistakes::glow))
                .withCooldown(Assets.cooldown("Glow", 3))),
        new Mistake(Fault.LOCAL_LOOP_NOT_STOPPED, "Beam", CueMistakes::beam).racingStun(),
        new Mistake(Fault.KEY_NOT_PASSED, "Stab", run -> applyUnkeyedOnServer(run, STAB)),
        new Mistake(Fault.LOOPING_KEY_NOT_PASSED, "Ward", run -> applyUnkeyedOnServer(run, WARD)),
        new Mistake(Fault.CUE_SWALLOWED, "Backstab", CueMistakes::backstab),
        new Mistake(Fault.CUES_THROTTLED, "Grenade", CueMistakes::grenade));
  }

  private static void applyUnkeyedOnServer(Activation run, Effect effect) {
    if (run.isServer()) {
      run.applyOnServer(run.self, effect);
    } else {
      run.apply(effect);
    }
  }

  private static void cleave(Activation run) {
    String location = run.isServer() ? "123.5,40,90" : "120,40,90";
    lateOnServer(run, 0.1, () -> run.self.cues.execute("GameplayCue.Cleave", location));
  }

  private static void stomp(Activation run) {
    String cue = "GameplayCue.Stomp";
    if (run.isServer()) {
      run.delay(0.1, () -> run.self.cues.execute(cue, ""));
    } else {
      run.self.cues.playLocally(cue, CueEvent.EXECUTED);
    }
  }

  /** The server grants a first stack of its own, which the client cannot know of yet. */
  private static void bloodlust(Activation run) {
    run.applyOnServer(run.self, BLOODLUST);
    run.apply(BLOODLUST);
  }

  private static void railgun(Activation run) {
    run.target(
        Aim::loosely,
        hit -> {
          run.apply(OVERHEAT);
          run.end();
        });
  }

  private static void glow(Activation run) {
    if (!run.isServer()) {
      run.apply(GLOW);
    }
  }

  private static void beam(Activation run) {
    String cue = "GameplayCue.Beam";
    if (!run.isServer()) {
      run.self.cues.playLocally(cue, CueEvent.ON_ACTIVE);
      run.self.cues.playLocally(cue, CueEvent.WHILE_ACTIVE);
      run.delay(0.6, () -> run.self.cues.playLocally(cue, CueEvent.REMOVED));
    }
  }

  private static void backstab(Activation run) {
    if (run.isServer()) {
      run.self.cues.execute("GameplayCue.CriticalHit", "");
    }
  }

  private static void grenade(Activation run) {
    if (run.isServer()) {
      run.delay(
          0.3,
          () ->
              List.of("Flash", "Smoke", "Debris")
                  .forEach(part -> run.self.cues.execute("GameplayCue.Grenade." + part, "")));
    }
  }
}
