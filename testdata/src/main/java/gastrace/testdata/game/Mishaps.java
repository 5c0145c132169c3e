package gastrace.testdata.game;

import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.World;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Scenario;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Hitches, spikes, comings and goings, each kind at its own uneven pace. */
final class Mishaps {
  private final World world;
  private final Scenario scenario;
  private final BooleanSupplier playing;
  private final Random random;

  Mishaps(World world, Scenario scenario, BooleanSupplier playing) {
    this.world = world;
    this.scenario = scenario;
    this.playing = playing;
    random = world.random;
  }

  void start() {
    every(Extra.CLIENT_HITCHES, 16, () -> withSoundClient(client -> client.hitch(between(1, 10))));
    every(Extra.SERVER_HITCHES, 40, () -> world.server.hitch(between(1, 10)));
    every(Extra.LAG_SPIKES, 16, () -> withSoundClient(this::spike));
    every(Extra.DISCONNECTS, 45, () -> withSoundClient(this::disconnect));
    every(Extra.TRAVEL, 60, this::travel);
    every(Extra.RELEVANCY, 3, () -> withSoundClient(this::loseSight));
    if (scenario.extras().stream().anyMatch(Extra::needsSeparateProcesses)) {
      for (Machine client : world.clients()) {
        world.after(
            between(0.1, 0.4) * Math.min(60, scenario.seconds()), () -> joinWhenAway(client));
      }
    }
  }

  private void every(Extra extra, double meanSeconds, Runnable mishap) {
    if (scenario.has(extra)) {
      world.after(
          meanSeconds * between(0.4, 1.6),
          () -> {
            if (playing.getAsBoolean()) {
              mishap.run();
              every(extra, meanSeconds, mishap);
            }
          });
    }
  }

  private void withSoundClient(Consumer<Machine> action) {
    List<Machine> sound =
        world.clients().stream().filter(client -> client.connection.isSound()).toList();
    if (!sound.isEmpty() && !world.gameMode.isTravelling()) {
      action.accept(sound.get(random.nextInt(sound.size())));
    }
  }

  private void spike(Machine client) {
    int directions = random.nextInt(4);
    client.connection.spike(between(1, 6), directions != 0, directions != 1);
  }

  /** The first client never crashes, so that somebody is left to play. */
  private void disconnect(Machine client) {
    int kind = random.nextInt(5);
    if (kind == 0 && client.index > 1) {
      client.connection.crash();
    } else if (kind < 3) {
      client.connection.cut();
    } else {
      client.connection.quit();
    }
  }

  private void travel() {
    if (world.gameMode.canTravel()) {
      world.gameMode.travel();
    } else if (playing.getAsBoolean()) {
      world.after(1, this::travel);
    }
  }

  private void joinWhenAway(Machine client) {
    if (playing.getAsBoolean()) {
      if (client.connection.canJoin() && !world.gameMode.isTravelling()) {
        client.connection.join();
      }
      world.after(between(1, 4), () -> joinWhenAway(client));
    }
  }

  private void loseSight(Machine client) {
    List<Component> others =
        world.server.components().stream()
            .filter(other -> other.actor.owner() != client.index)
            .toList();
    if (!others.isEmpty()) {
      Component other = others.get(random.nextInt(others.size()));
      world.server.inThisTick(() -> other.setRelevant(client, false));
      world.server.after(between(3, 12), () -> other.setRelevant(client, true));
    }
  }

  private double between(double least, double most) {
    return least + (most - least) * random.nextDouble();
  }
}
