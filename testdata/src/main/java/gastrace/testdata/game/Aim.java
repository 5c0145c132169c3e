package gastrace.testdata.game;

import gastrace.testdata.engine.Actor;
import gastrace.testdata.engine.Component;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Picks a living target among the actors that the shooter's machine knows. */
final class Aim {
  private static final double HIT_SHARE = 0.4;

  private Aim() {}

  static Optional<Actor> loosely(Component self) {
    return self.world.random.nextDouble() < HIT_SHARE ? atAnyone(self) : Optional.empty();
  }

  static Optional<Actor> atAnyone(Component self) {
    return pick(self, actor -> true);
  }

  static Optional<Actor> atBot(Component self) {
    return pick(self, actor -> actor.owner() == Actor.BOT);
  }

  static Optional<Actor> atMinion(Component self) {
    return pick(self, Cast::isMinion);
  }

  private static Optional<Actor> pick(Component self, Predicate<Actor> wanted) {
    List<Component> targets =
        self.machine.components().stream()
            .filter(other -> other != self && wanted.test(other.actor) && Assets.isAlive(other))
            .toList();
    return targets.isEmpty()
        ? Optional.empty()
        : Optional.of(targets.get(self.world.random.nextInt(targets.size())).actor);
  }
}
