package gastrace.testdata.game;

import gastrace.testdata.engine.Ability;
import gastrace.testdata.engine.Actor;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.World;
import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Scenario;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;

/**
 * Players and bots who press buttons at random, and a server that stuns, kills and respawns them.
 */
public final class Match {
  private static final double SECONDS_BETWEEN_PRESSES = 0.13;
  private static final double FAULTY_STUN_RACE_SHARE = 0.7;
  private static final double REFEREE_SECONDS = 0.1;
  private static final int MINIONS = 2;

  private final World world;
  private final Scenario scenario;
  private final BooleanSupplier playing;
  private final Random random;
  private final Kit kit;
  private final List<Mistake> mistakes;
  private final Cast cast;

  private Match(World world, Scenario scenario, BooleanSupplier playing) {
    this.world = world;
    this.scenario = scenario;
    this.playing = playing;
    random = world.random;
    kit = new Kit(scenario);
    mistakes = Mistake.of(scenario.plantedFaults());
    cast = new Cast(scenario, kit, mistakes);
  }

  /** Spawns everyone. They act for as long as {@code playing} holds. */
  public static void start(World world, Scenario scenario, BooleanSupplier playing) {
    Match match = new Match(world, scenario, playing);
    world.machines.forEach(machine -> machine.onNewAvatar(Player::restoreHealth));
    world.gameMode.onLogin(match::admit);
    world.gameMode.onMapLoaded(match::spawnEveryone);
    match.spawnEveryone();
    if (scenario.has(Extra.DESTROYED_TARGETS)) {
      match.spawnMinions();
    }
    new Mishaps(world, scenario, playing).start();
  }

  private void spawnEveryone() {
    if (scenario.listenServer()) {
      admit(world.server);
    }
    world.gameMode.connected().forEach(this::admit);
    for (int count = 0; count < 2 + scenario.clients() / 16; count++) {
      join(cast.bot, Actor.BOT, cast.botPassives);
    }
  }

  private void admit(Machine controller) {
    Player player = join(cast.hero, controller.index, cast.heroPassives);
    if (!controller.isServer() && !mistakes.isEmpty()) {
      int first = random.nextInt(mistakes.size());
      controller.after(1 + 2 * random.nextDouble(), () -> err(player, first));
    }
  }

  private void spawnMinions() {
    if (!playing.getAsBoolean()) {
      return;
    }
    if (world.server.isInWorld()
        && world.server.components().stream().filter(each -> Cast.isMinion(each.actor)).count()
            < MINIONS) {
      Component minion = Component.spawn(world, cast.minion, Actor.BOT, world.gameMode.connected());
      world.tell(null, () -> cast.botPassives.forEach(minion.effects::apply));
    }
    world.server.after(1, this::spawnMinions);
  }

  private boolean isOver(Player player) {
    return !playing.getAsBoolean() || player.hasLeft();
  }

  private Player join(Actor.Blueprint blueprint, int owner, List<Effect> passives) {
    Player player = new Player(world, blueprint, owner, passives);
    player.controller.after(0.5 + random.nextDouble(), () -> act(player));
    world.server.after(REFEREE_SECONDS, () -> referee(player));
    return player;
  }

  private void act(Player player) {
    if (isOver(player)) {
      return;
    }
    Kit.Move move = kit.pick(random);
    press(player, move.ability(), scenario.stunRaceShare());
    for (int press = 1; press < move.presses(); press++) {
      player.controller.after(press * SECONDS_BETWEEN_PRESSES, () -> player.press(move.ability()));
    }
    double pause = (player.controller.isServer() ? 2 : 0.7) * random.nextDouble();
    player.controller.after(move.presses() * SECONDS_BETWEEN_PRESSES + pause, () -> act(player));
  }

  /** Takes the faults in turn, leaving each time to wear off before it comes round again. */
  private void err(Player player, int index) {
    if (isOver(player)) {
      return;
    }
    Mistake mistake = mistakes.get(index);
    Component body = player.body();
    press(player, mistake.ability, mistake.needsStun ? FAULTY_STUN_RACE_SHARE : 0);
    world.server.after(
        Mistake.LINGER_SECONDS,
        () -> {
          if (!body.isGone()) {
            mistake.aftermath.accept(body);
          }
        });
    double wanted = 60 / scenario.faultsPerMinute() * (0.8 + 0.4 * random.nextDouble());
    double shortest = (Mistake.LINGER_SECONDS + 2) / mistakes.size();
    player.controller.after(
        Math.max(wanted, shortest), () -> err(player, (index + 1) % mistakes.size()));
  }

  private void press(Player player, Ability ability, double stunShare) {
    if (random.nextDouble() < stunShare) {
      player.pressIntoStun(ability);
    } else {
      player.press(ability);
    }
  }

  private void referee(Player player) {
    if (isOver(player)) {
      return;
    }
    player.dieIfSpent();
    int roll = random.nextInt(600);
    if (player.isAlive()) {
      Component body = player.body();
      if (roll < 3) {
        player.stun();
      } else if (roll == 3) {
        body.abilities.denyNext();
      } else if (roll < 7 && world.version.atLeast(EngineVersion.V5_4)) {
        // Earlier versions write the server's key to the ring, where it can displace a client's.
        world.tell(null, () -> body.abilities.initiate(Kit.FLINCH));
      }
    }
    world.server.after(REFEREE_SECONDS, () -> referee(player));
  }
}
