package gastrace.testdata.game;

import gastrace.testdata.engine.Ability;
import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.AttributeDef;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Effect;
import java.util.List;
import java.util.function.Consumer;

/** The attributes, tags and effects that the whole game shares. */
final class Assets {
  static final AttributeDef HEALTH = AttributeDef.clamped("Health", 100, 100);
  static final AttributeDef MANA = AttributeDef.clamped("Mana", 100, 100);
  static final AttributeDef STAMINA = AttributeDef.clamped("Stamina", 100, 100);
  static final AttributeDef MOVE_SPEED = AttributeDef.clamped("MoveSpeed", 500, 760);
  static final AttributeDef ATTACK_POWER = replicated("AttackPower", 20);

  /** A meta attribute: the server turns it into lost Health at once. */
  static final AttributeDef DAMAGE =
      AttributeDef.unbounded("Damage", 0, AttributeDef.Replication.NONE);

  static final List<AttributeDef> ATTRIBUTES =
      List.of(HEALTH, MANA, STAMINA, MOVE_SPEED, ATTACK_POWER, DAMAGE);

  static final String STUNNED = "Status.Stunned";
  static final String DEAD = "Status.Dead";

  static final Effect STUN =
      Effect.lasting("GE_Stun", 0.6).granting(STUNNED).playing("GameplayCue.Stunned");
  static final Effect DEATH = Effect.infinite("GE_Death").granting(DEAD);
  static final Effect BULLET_DAMAGE =
      Effect.instant("GE_Damage")
          .executing("DamageExecution", target -> hurt(target, 4))
          .playing("GameplayCue.Damage");

  static final List<Effect> PASSIVES =
      List.of(
          Effect.infinite("GE_Regeneration").adding(STAMINA, 12).adding(MANA, 9).every(1.5),
          Effect.infinite("GE_Momentum")
              .adding(MOVE_SPEED, 25)
              .inhibitedBy(STUNNED)
              .playing("GameplayCue.Momentum"));

  static final Effect CONSTANT_REGENERATION =
      Effect.infinite("GE_Recovery")
          .adding(HEALTH, 0.125f)
          .adding(STAMINA, 0.25f)
          .adding(MANA, 0.25f)
          .every(0.2);

  private Assets() {}

  static AttributeDef replicated(String name, float initial) {
    return AttributeDef.unbounded(name, initial, AttributeDef.Replication.WITH_MACRO);
  }

  /** An ability that neither the dead nor the stunned can use. */
  static Ability ability(String name, Consumer<Activation> body) {
    return unstoppable(name, body).blockedBy(STUNNED);
  }

  /** An ability that works through a stun. */
  static Ability unstoppable(String name, Consumer<Activation> body) {
    return new Ability("GA_" + name, body).blockedBy(DEAD);
  }

  static Effect cooldown(String name, double seconds) {
    return Effect.lasting("GE_Cooldown_" + name, seconds).granting("Cooldown." + name);
  }

  static Effect cost(String name, AttributeDef attribute, float amount) {
    return Effect.instant("GE_Cost_" + name).adding(attribute, -amount);
  }

  static Effect status(String name, double seconds) {
    return Effect.lasting("GE_" + name, seconds).granting("Status." + name);
  }

  static Effect looping(String name, double seconds) {
    return Effect.lasting("GE_" + name, seconds).playing("GameplayCue." + name);
  }

  /** A body that commits, does its work and ends a while later. */
  static Consumer<Activation> lasting(double seconds, Consumer<Activation> work) {
    return run -> {
      run.commit();
      work.accept(run);
      run.endAfter(seconds);
    };
  }

  /** The server's montage is up to a tenth of a second ahead of the client's, or behind it. */
  static void atNotify(Activation run, double seconds, Runnable then) {
    run.delay(
        run.isServer() ? seconds + 0.2 * run.self.world.random.nextDouble() - 0.1 : seconds, then);
  }

  static boolean isAlive(Component component) {
    return !component.isGone() && !component.tags.has(DEAD);
  }

  static void hurt(Component target, float amount) {
    target.attributes.addToBase(HEALTH, -amount);
  }
}
