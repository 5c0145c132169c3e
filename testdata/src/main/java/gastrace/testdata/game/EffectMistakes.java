package gastrace.testdata.game;

import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.scenario.Fault;
import java.util.List;

/** Mistakes after which the two sides have not applied the same effect. */
final class EffectMistakes {
  private static final String SILENCED = "Status.Silenced";
  private static final String WET = "Status.Wet";
  private static final Effect FOCUS =
      buff("Focus").requiring("CustomCanApply", self -> !self.isAuthority());
  private static final Effect RALLY =
      buff("Rally").requiring("CustomCanApply", Component::isAuthority);
  private static final Effect LUCKY =
      buff("Lucky").requiring("ChanceToApply", self -> self.world.random.nextBoolean());
  private static final Effect WAR_CRY = buff("WarCry").blockedBy(SILENCED);
  private static final Effect FLAME_BLADE = buff("FlameBlade").removedBy(WET);
  private static final Effect RESOLVE = buff("Resolve").blockedBy(Assets.STUNNED);
  private static final Effect FROZEN = Assets.status("Frozen", 2);
  private static final Effect INSPIRED = buff("Inspired");
  private static final Effect SHARPENED = buff("Sharpened");
  private static final Effect ZEAL =
      buff("Zeal").requiring("CustomCanApply", self -> !self.isAuthority());
  private static final Effect STOKED =
      buff("Stoked")
          .granting("Status.Stoked")
          .stackingTo(3)
          .requiring(
              "CustomCanApply", self -> !self.isAuthority() || !self.tags.has("Status.Stoked"));
  private static final Effect MEND =
      Effect.instant("GE_Mend").executing("HealExecution", self -> Assets.hurt(self, -10));

  private EffectMistakes() {}

  static List<Mistake> all() {
    return List.of(
        new Mistake(Fault.SERVER_BLOCKS, "Focus", run -> run.apply(FOCUS)),
        new Mistake(Fault.CLIENT_BLOCKS, "Rally", run -> run.apply(RALLY)),
        new Mistake(Fault.CHANCE_ROLLED_TWICE, "Gamble", run -> run.apply(LUCKY)),
        new Mistake(Fault.LOOSE_TAG_BLOCKS, "WarCry", EffectMistakes::warCry),
        new Mistake(
                Fault.IMMUNITY_UNKNOWN,
                "Freeze",
                run ->
                    run.target(Aim::atBot, hit -> hit.ifPresent(bot -> run.applyTo(bot, FROZEN))))
            .withBotsUnder(Effect.infinite("GE_Warmth").grantingImmunityTo(FROZEN)),
        new Mistake(Fault.REMOVAL_TAG_BLOCKS, "FlameBlade", EffectMistakes::flameBlade),
        new Mistake(
                Fault.TAG_RACE,
                Assets.unstoppable("Resolve", Assets.lasting(0.5, run -> run.apply(RESOLVE))))
            .racingStun(),
        new Mistake(
            Fault.BLOCKED_AFTER_SIGNAL,
            "Zeal",
            run -> Assets.atNotify(run, 0.3, () -> run.sync(() -> run.apply(ZEAL)))),
        new Mistake(Fault.STACK_REFUSED, "Stoke", EffectMistakes::stoke),
        new Mistake(Fault.SERVER_SKIPS_EFFECT, "Inspire", EffectMistakes::inspire),
        new Mistake(Fault.MAGNITUDE_DIFFERS, "PowerUp", EffectMistakes::powerUp),
        new Mistake(
            Fault.EFFECT_OUTSIDE_WINDOW,
            "Sharpen",
            run -> run.delay(0.3, () -> run.apply(SHARPENED))),
        new Mistake(Fault.EXECUTION_PREDICTED, "Mend", run -> run.apply(MEND)));
  }

  private static Effect buff(String name) {
    return Effect.lasting("GE_" + name, 2).adding(Assets.ATTACK_POWER, 10);
  }

  private static void warCry(Activation run) {
    if (run.isServer()) {
      holdLooseTag(run.self, SILENCED, 4);
    }
    run.apply(WAR_CRY);
  }

  private static void flameBlade(Activation run) {
    holdLooseTag(run.self, WET, 0.5);
    run.apply(FLAME_BLADE);
  }

  static void holdLooseTag(Component self, String tag, double seconds) {
    self.tags.change(tag, 1);
    self.machine.after(seconds, () -> self.tags.change(tag, -1));
  }

  private static void stoke(Activation run) {
    run.apply(STOKED);
    run.onRelease(0.9, () -> run.apply(STOKED));
  }

  private static void inspire(Activation run) {
    if (!run.isServer()) {
      run.apply(INSPIRED);
    }
  }

  private static void powerUp(Activation run) {
    run.apply(
        Effect.lasting("GE_PowerUp", 2).adding(Assets.ATTACK_POWER, run.isServer() ? 12 : 18));
  }
}
