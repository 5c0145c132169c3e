package gastrace.testdata.game;

import static gastrace.testdata.game.Assets.ability;
import static gastrace.testdata.game.Assets.cooldown;
import static gastrace.testdata.game.Assets.cost;
import static gastrace.testdata.game.Assets.lasting;

import gastrace.testdata.engine.Ability;
import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.Attribute;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.engine.Modifier;
import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.GameStyle;
import gastrace.testdata.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The abilities that are written correctly. Each has something that resembles a bug. */
final class Kit {
  /** An ability that a player presses several times in a row. */
  record Move(Ability ability, int presses, int weight) {}

  static final Ability DASH =
      ability("Dash", lasting(0.4, run -> run.playMontage("AM_Dash")))
          .withCooldown(cooldown("Dash", 2))
          .withCost(cost("Dash", Assets.STAMINA, 20).playing("GameplayCue.Dash"));

  /** Started by the server, and run by the owner with no window. */
  static final Ability FLINCH =
      Assets.unstoppable("Flinch", lasting(0.3, run -> run.playMontage("AM_Flinch")));

  private static final Effect COMBO_WINDOW = Assets.status("ComboWindow", 1.5);
  private static final Ability FINISHER =
      ability("Finisher", lasting(0.5, run -> {}))
          .requiring("Status.ComboWindow")
          .withCost(cost("Finisher", Assets.STAMINA, 10).playing("GameplayCue.Finisher"));

  private final List<Move> moves = new ArrayList<>();

  Kit(Scenario scenario) {
    int guns = scenario.style() == GameStyle.SHOOTER ? 8 : 1;
    moves.add(new Move(ability("Fire", Kit::fire), 5, 3 * guns));
    moves.add(new Move(ability("Burst", Kit::fire).batched(), 3, guns));
    moves.add(new Move(shotgun(), 1, guns));
    moves.add(new Move(DASH, 1, 4));
    moves.add(new Move(haste(), 1, 2));
    moves.add(new Move(frenzy(), 1, 2));
    moves.add(new Move(melee(), 1, 2));
    moves.add(new Move(ignite(), 1, 1));
    moves.add(new Move(mark(), 1, 1));
    moves.add(new Move(chargedShot(), 1, 2));
    moves.add(new Move(sprint(), 1, 2));
    moves.add(new Move(combo(), 1, 2));
    moves.add(new Move(secondWind(), 1, 1));
    if (scenario.has(Extra.EARLY_SIGNALS)) {
      moves.add(new Move(twinStrike(), 1, 4));
      moves.add(new Move(javelin(), 1, 3));
    }
    if (scenario.has(Extra.DESTROYED_TARGETS)) {
      moves.add(new Move(execute(), 1, 3));
    }
    if (scenario.has(Extra.UNKEYED_EFFECTS)) {
      moves.add(new Move(rebuke(), 2, 2));
    }
    if (scenario.engine().atLeast(EngineVersion.V5_7)) {
      moves.add(new Move(fury(), 3, 2));
    }
  }

  List<Ability> abilities() {
    List<Ability> abilities = new ArrayList<>(List.of(FLINCH, FINISHER));
    moves.forEach(move -> abilities.add(move.ability));
    return abilities;
  }

  Move pick(Random random) {
    int roll = random.nextInt(moves.stream().mapToInt(Move::weight).sum());
    int index = 0;
    while (roll >= moves.get(index).weight) {
      roll -= moves.get(index++).weight;
    }
    return moves.get(index);
  }

  /** Each shot has a child key that gets an ack and no verdict. */
  private static void fire(Activation run) {
    run.self.cues.execute("GameplayCue.Weapon.Fire", "");
    run.target(
        Aim::loosely,
        hit -> {
          hit.ifPresent(victim -> run.applyOnServer(victim, Assets.BULLET_DAMAGE));
          run.end();
        });
  }

  /** Pellets play one cue twice in a frame, each at a spot that the sides disagree on. */
  private static Ability shotgun() {
    return ability(
            "Shotgun",
            run -> {
              run.commit();
              run.target(
                  Aim::loosely,
                  hit -> {
                    for (int pellet = 0; pellet < 2; pellet++) {
                      int x = run.self.world.random.nextInt(400);
                      run.self.cues.execute("GameplayCue.Weapon.Impact", x + ",40,90");
                      hit.ifPresent(victim -> run.applyOnServer(victim, Assets.BULLET_DAMAGE));
                    }
                    run.end();
                  });
            })
        .withCost(cost("Shotgun", Assets.STAMINA, 4));
  }

  /** The multiplier takes MoveSpeed past its clamp. */
  private static Ability haste() {
    Effect haste =
        Assets.looping("Haste", 3).modifying(Assets.MOVE_SPEED, Modifier.Op.MULTIPLY, 1.5f);
    return ability("Haste", lasting(0.3, run -> run.apply(haste)))
        .withCooldown(cooldown("Haste", 5))
        .withCost(cost("Haste", Assets.MANA, 25));
  }

  /** Before 5.7 the client predicts only the first stack, and still plays the others' cues. */
  private static Ability frenzy() {
    Effect frenzy = Assets.looping("Frenzy", 3).adding(Assets.ATTACK_POWER, 5).stackingTo(3);
    return ability(
            "Frenzy",
            lasting(
                1,
                run -> {
                  run.apply(frenzy);
                  run.onRelease(0.2, () -> run.apply(frenzy));
                  run.onRelease(0.5, () -> run.apply(frenzy));
                }))
        .withCooldown(cooldown("Frenzy", 6));
  }

  /** The client predicts Damage on its victim, whose Health does not move until the server says. */
  private static Ability melee() {
    Effect blow =
        Effect.instant("GE_MeleeDamage")
            .adding(Assets.DAMAGE, 9)
            .playing("GameplayCue.Melee.Hit")
            .thenOnServer(Kit::takeDamage);
    return ability(
        "Melee",
        lasting(
            0.9,
            run -> {
              run.playMontage("AM_Melee");
              run.delay(0.1, () -> run.sendEvent("Event.Melee.Swing"));
              run.target(Aim::atAnyone, hit -> hit.ifPresent(victim -> run.applyTo(victim, blow)));
            }));
  }

  private static void takeDamage(Component victim) {
    Attribute damage = victim.attributes.get(Assets.DAMAGE);
    float amount = damage.base();
    damage.setBase(0);
    Assets.hurt(victim, amount);
  }

  private static Ability ignite() {
    Effect burn = Assets.looping("Burn", 2.1).adding(Assets.HEALTH, -2).every(0.5);
    return ability(
            "Ignite",
            lasting(
                0.4,
                run ->
                    run.target(
                        Aim::atAnyone,
                        hit ->
                            hit.filter(Assets::isAlive)
                                .ifPresent(victim -> run.applyOnServer(victim, burn)))))
        .withCooldown(cooldown("Ignite", 4))
        .withCost(cost("Ignite", Assets.MANA, 15));
  }

  /** Predicted on someone else, so the ack races that actor's own update. */
  private static Ability mark() {
    Effect marked = Assets.status("Marked", 2.5);
    return ability(
            "Mark",
            lasting(
                0.4,
                run ->
                    run.target(
                        Aim::atAnyone,
                        hit -> hit.ifPresent(victim -> run.applyTo(victim, marked)))))
        .withCooldown(cooldown("Mark", 4));
  }

  /** The cost is paid on release, under a new root key. */
  private static Ability chargedShot() {
    Effect release = cost("ChargedShot", Assets.MANA, 10).playing("GameplayCue.ChargedShot");
    return ability(
        "ChargedShot",
        run ->
            run.onRelease(
                0.7,
                () -> {
                  run.apply(release);
                  run.end();
                }));
  }

  /** A cue that is added by hand, and a loose tag that both sides keep in step. */
  private static Ability sprint() {
    String cue = "GameplayCue.Sprint";
    return ability(
            "Sprint",
            lasting(
                0.8,
                run -> {
                  run.self.cues.add(cue);
                  run.self.tags.change("Status.Sprinting", 1);
                  run.onEnd(
                      () -> {
                        run.self.cues.remove(cue);
                        run.self.tags.change("Status.Sprinting", -1);
                      });
                }))
        .withCooldown(cooldown("Sprint", 3));
  }

  /** The child needs a tag from its parent, so the server rejects both or neither. */
  private static Ability combo() {
    return ability(
            "Opener",
            lasting(
                0.4,
                run -> {
                  run.apply(COMBO_WINDOW);
                  if (run.self.isLocallyControlled()) {
                    run.self.abilities.tryActivate(FINISHER);
                  }
                }))
        .withCooldown(cooldown("Opener", 4));
  }

  /** A stun blocks the effect and not the ability, so one in flight splits the sides. */
  private static Ability secondWind() {
    Effect heal =
        Effect.instant("GE_SecondWind").adding(Assets.HEALTH, 8).blockedBy(Assets.STUNNED);
    return Assets.unstoppable("SecondWind", lasting(0.3, run -> run.apply(heal)))
        .withCooldown(cooldown("SecondWind", 6));
  }

  /** Two hits, each with a sync point after its anim notify. */
  private static Ability twinStrike() {
    Effect hit = cost("TwinStrike", Assets.STAMINA, 3).playing("GameplayCue.TwinStrike");
    Effect followThrough = Assets.status("FollowThrough", 1.5);
    return ability(
            "TwinStrike",
            lasting(
                1.4,
                run ->
                    Assets.atNotify(
                        run,
                        0.3,
                        () ->
                            run.sync(
                                () -> {
                                  run.apply(hit);
                                  Assets.atNotify(
                                      run,
                                      0.3,
                                      () ->
                                          run.sync(
                                              () -> {
                                                run.apply(hit);
                                                run.apply(followThrough);
                                              }));
                                }))))
        .withCooldown(cooldown("TwinStrike", 3));
  }

  /** Target data that is made at an anim notify, under a root key. */
  private static Ability javelin() {
    Effect effort = cost("Javelin", Assets.MANA, 5).playing("GameplayCue.Javelin");
    return ability(
        "Javelin",
        lasting(
            0.9,
            run ->
                Assets.atNotify(
                    run,
                    0.3,
                    () ->
                        run.target(
                            Aim::loosely,
                            hit -> {
                              run.apply(effort);
                              hit.ifPresent(
                                  victim -> run.applyOnServer(victim, Assets.BULLET_DAMAGE));
                            }))));
  }

  /** Each press adds a stack under its activation's key, which can be rejected. */
  private static Ability fury() {
    Effect fury = Assets.looping("Fury", 5).adding(Assets.ATTACK_POWER, 2).stackingTo(20);
    return ability(
        "Fury",
        run -> {
          run.apply(fury);
          run.end();
        });
  }

  /** The victim is destroyed before the ack, and takes the predicted effects with it. */
  private static Ability execute() {
    Effect blow =
        Effect.instant("GE_Execution")
            .adding(Assets.DAMAGE, 100)
            .playing("GameplayCue.Execution")
            .thenOnServer(Kit::takeDamage);
    Effect doomed = Assets.status("Doomed", 8);
    return ability(
        "Execute",
        lasting(
            0.4,
            run ->
                run.target(
                    Aim::atMinion,
                    hit ->
                        hit.ifPresent(
                            victim -> {
                              run.applyTo(victim, blow);
                              run.applyTo(victim, doomed);
                              if (run.isServer()) {
                                victim.destroy();
                              }
                            }))));
  }

  /** Beside the predicted cost, the server applies an effect with no key, which plays once. */
  private static Ability rebuke() {
    Effect recoil =
        Effect.instant("GE_Rebuke").adding(Assets.MANA, -1).playing("GameplayCue.Rebuke");
    return ability("Rebuke", lasting(0.1, run -> run.applyOnServer(run.self, recoil)))
        .withCost(cost("Rebuke", Assets.STAMINA, 2).playing("GameplayCue.Effort"));
  }
}
