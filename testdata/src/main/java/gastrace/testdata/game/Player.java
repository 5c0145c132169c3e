package gastrace.testdata.game;

import gastrace.testdata.engine.Ability;
import gastrace.testdata.engine.Actor;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.World;
import java.util.List;

/** A person or a bot: its actor on the server through death and respawn, and its buttons. */
final class Player {
  private static final double RAGDOLL_SECONDS = 1;
  private static final double RESPAWN_SECONDS = 2.5;

  final Machine controller;
  private final World world;
  private final List<Effect> passives;
  private Component body;

  /** {@code owner} is a machine's index, or {@link Actor#BOT}. */
  Player(World world, Actor.Blueprint blueprint, int owner, List<Effect> passives) {
    this.world = world;
    this.passives = passives;
    controller = world.machines.get(Math.max(0, owner));
    body = spawn(blueprint, owner);
    applyPassives();
  }

  /** The server's copy. */
  Component body() {
    return body;
  }

  /** A respawn replaces the body at once, so it stays gone only if its player or its map has. */
  boolean hasLeft() {
    return body.isGone();
  }

  boolean isAlive() {
    return Assets.isAlive(body);
  }

  /** Call it in the controller's frame. */
  void press(Ability ability) {
    Component own = controller.find(body.actor);
    if (own != null) {
      own.abilities.tryActivate(ability);
    }
  }

  /** A stun lands on the server in the tick of the press, so the client cannot know of it. */
  void pressIntoStun(Ability ability) {
    world.server.after(
        0,
        () -> {
          stun();
          controller.inThisTick(() -> press(ability));
        });
  }

  void stun() {
    if (isAlive()) {
      world.tell(null, () -> body.effects.apply(Assets.STUN));
    }
  }

  void dieIfSpent() {
    if (!isAlive() || body.attributes.get(Assets.HEALTH).base() >= 1) {
      return;
    }
    world.tell(null, () -> body.effects.apply(Assets.DEATH));
    // Not at once: a cue that is added and removed within one update stays on for bystanders.
    later(
        RAGDOLL_SECONDS * 0.6, () -> body.effects.removeAll(effect -> effect.def != Assets.DEATH));
    if (isOnPlayerState()) {
      later(RAGDOLL_SECONDS, () -> body.setPawn(false));
    }
    later(RESPAWN_SECONDS, this::respawn);
  }

  /** Both sides do this when a component gets a new pawn. */
  static void restoreHealth(Component component) {
    component.attributes.get(Assets.HEALTH).setBase(Assets.HEALTH.initial());
  }

  private void later(double seconds, Runnable action) {
    world.server.after(
        seconds,
        () -> {
          if (!hasLeft()) {
            action.run();
          }
        });
  }

  private void respawn() {
    if (isOnPlayerState()) {
      body.effects.removeAll(effect -> true);
      body.setPawn(true);
      restoreHealth(body);
    } else {
      body.destroy();
      body = spawn(body.actor.blueprint(), body.actor.owner());
    }
    applyPassives();
  }

  private Component spawn(Actor.Blueprint blueprint, int owner) {
    return Component.spawn(world, blueprint, owner, world.gameMode.connected());
  }

  private void applyPassives() {
    world.tell(null, () -> passives.forEach(body.effects::apply));
  }

  private boolean isOnPlayerState() {
    return body.actor.blueprint().playerStateClass() != null;
  }
}
