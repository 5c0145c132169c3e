package gastrace.testdata.engine;

import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Network;
import gastrace.testdata.scenario.ReplicationMode;
import gastrace.testdata.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** One actor with one ability, on a server, its owner and a bystander. */
final class Bench {
  static final AttributeDef MANA = AttributeDef.clamped("Mana", 100, 1000);
  static final Effect COST = Effect.instant("GE_Cost").adding(MANA, -10);

  final World world;
  final Ability ability;
  final Component server;
  final Component owner;
  final Component bystander;
  final List<String> cues = new ArrayList<>();
  final List<Integer> caughtUp = new ArrayList<>();

  Bench(Consumer<Activation> body) {
    this(EngineVersion.V5_5, ReplicationMode.MIXED, body);
  }

  Bench(EngineVersion version, ReplicationMode mode, Consumer<Activation> body) {
    world =
        new World(
            Scenario.of(1).withEngine(version).withNetwork(new Network(100, 0, 0, 0, 0)), false);
    ability = new Ability("GA_Test", body).blockedBy("Stunned");
    Actor.Blueprint blueprint =
        new Actor.Blueprint("Pawn", null, mode, 30, List.of(MANA), List.of(ability));
    server = Component.spawn(world, blueprint, 1, world.machines.subList(1, 3));
    settle();
    owner = Objects.requireNonNull(world.machines.get(1).find(server.actor));
    bystander = Objects.requireNonNull(world.machines.get(2).find(server.actor));
    owner.machine.attach(
        new Probe() {
          @Override
          public void cuePlayed(
              Component at, String cue, CueEvent event, Origin origin, Key key, String location) {
            cues.add(cue + " " + event.label());
          }

          @Override
          public void keyCaughtUp(int key) {
            caughtUp.add(key);
          }
        });
  }

  void press() {
    owner.abilities.tryActivate(ability);
  }

  void settle() {
    run(1);
  }

  void run(double seconds) {
    for (int tick = 0; tick < World.ticks(seconds); tick++) {
      world.step();
    }
  }

  void ping() {
    owner.predict(
        () ->
            owner.callServer("Ping", owner.scopedKey(), (copy, key) -> copy.serve(key, () -> {})));
  }

  void skipKeys(int count) {
    for (int i = 0; i < count; i++) {
      owner.predict(() -> {});
    }
  }

  Attribute mana() {
    return owner.attributes.get(MANA);
  }
}
