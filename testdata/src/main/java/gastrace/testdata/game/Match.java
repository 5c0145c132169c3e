package gastrace.testdata.game;

import gastrace.testdata.engine.Ability;
import gastrace.testdata.engine.Actor;
import gastrace.testdata.engine.AttributeDef;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.engine.World;
import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.GameStyle;
import gastrace.testdata.scenario.ReplicationMode;
import gastrace.testdata.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;

/**
 * Players and bots who press buttons at random, and a server that stuns, kills and respawns them.
 */
public final class Match {
  private static final double SECONDS_BETWEEN_PRESSES = 0.13;
  private static final double STUN_RACE_SHARE = 0.04;
  private static final double FAULTY_STUN_RACE_SHARE = 0.7;
  private static final double REFEREE_SECONDS = 0.1;

  private final World world;
  private final Scenario scenario;
  private final BooleanSupplier playing;
  private final Random random;
  private final Kit kit;
  private final List<Mistake> mistakes;

  private Match(World world, Scenario scenario, BooleanSupplier playing) {
    this.world = world;
    this.scenario = scenario;
    this.playing = playing;
    random = world.random;
    kit = new Kit(scenario);
    mistakes = Mistake.of(scenario.plantedFaults());
  }

  /** Spawns everyone. They act for as long as {@code playing} holds. */
  public static void start(World world, Scenario scenario, BooleanSupplier playing) {
    new Match(world, scenario, playing).spawnEveryone();
  }

  private void spawnEveryone() {
    GameStyle style = scenario.style();
    List<AttributeDef> attributes = new ArrayList<>(Assets.ATTRIBUTES);
    List<Ability> abilities = kit.abilities();
    List<Effect> botPassives = new ArrayList<>(Assets.PASSIVES);
    for (Mistake mistake : mistakes) {
      attributes.addAll(mistake.attributes);
      abilities.add(mistake.ability);
      abilities.addAll(mistake.chained);
      botPassives.addAll(mistake.botPassives);
    }
    String playerState = style.onPlayerState() ? "MatchPlayerState" : null;
    Actor.Blueprint hero =
        new Actor.Blueprint(
            "BP_Hero_C",
            playerState,
            style.mode(),
            style.updatesPerSecond(),
            attributes,
            abilities);
    Actor.Blueprint bot =
        new Actor.Blueprint(
            "BP_Bot_C", playerState, ReplicationMode.MINIMAL, 10, attributes, kit.abilities());
    world.machines.forEach(machine -> machine.onNewAvatar(Player::restoreHealth));
    for (int owner = scenario.listenServer() ? 0 : 1; owner <= scenario.clients(); owner++) {
      Player player = join(hero, owner, Assets.PASSIVES);
      if (owner > 0 && !mistakes.isEmpty()) {
        int first = random.nextInt(mistakes.size());
        player.controller.after(1 + 2 * random.nextDouble(), () -> err(player, first));
      }
    }
    for (int count = 0; count < 2 + scenario.clients() / 16; count++) {
      join(bot, Actor.BOT, botPassives);
    }
  }

  private Player join(Actor.Blueprint blueprint, int owner, List<Effect> passives) {
    Player player = new Player(world, blueprint, owner, passives);
    player.controller.after(0.5 + random.nextDouble(), () -> act(player));
    world.server.after(REFEREE_SECONDS, () -> referee(player));
    return player;
  }

  private void act(Player player) {
    if (!playing.getAsBoolean()) {
      return;
    }
    Kit.Move move = kit.pick(random);
    press(player, move.ability(), STUN_RACE_SHARE);
    for (int press = 1; press < move.presses(); press++) {
      player.controller.after(press * SECONDS_BETWEEN_PRESSES, () -> player.press(move.ability()));
    }
    double pause = (player.controller.isServer() ? 2 : 0.7) * random.nextDouble();
    player.controller.after(move.presses() * SECONDS_BETWEEN_PRESSES + pause, () -> act(player));
  }

  /** Takes the faults in turn, leaving each time to wear off before it comes round again. */
  private void err(Player player, int index) {
    if (!playing.getAsBoolean()) {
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
    if (!playing.getAsBoolean()) {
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
