package gastrace.testdata.game;

import gastrace.testdata.engine.Ability;
import gastrace.testdata.engine.Actor;
import gastrace.testdata.engine.World;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Network;
import gastrace.testdata.scenario.ReplicationMode;
import gastrace.testdata.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One player who dashes, then runs into each of the four core bugs once, then dashes again. */
public final class Demo {
  public static final Scenario SCENARIO =
      Scenario.of(1).withClients(1).withSeconds(7).withNetwork(new Network(130, 0, 0, 3, 0));

  private Demo() {}

  public static void start(World world) {
    List<Mistake> mistakes =
        new ArrayList<>(
            Mistake.of(
                Set.of(Fault.CUE_KEY_LOST, Fault.CHILD_OUTLIVES_PARENT, Fault.SERVER_BLOCKS)));
    mistakes.add(AttributeMistakes.writingBase("BloodPact", Assets.HEALTH));
    List<Ability> abilities = new ArrayList<>(List.of(Kit.DASH));
    for (Mistake mistake : mistakes) {
      abilities.add(mistake.ability);
      abilities.addAll(mistake.chained);
    }
    Actor.Blueprint hero =
        new Actor.Blueprint(
            "BP_Hero_C",
            null,
            ReplicationMode.MIXED,
            30,
            List.of(Assets.HEALTH, Assets.STAMINA, Assets.MOVE_SPEED, Assets.ATTACK_POWER),
            abilities);
    Player player = new Player(world, hero, 1, List.of());
    player.controller.after(0.5, () -> player.press(Kit.DASH));
    double time = 1.5;
    for (Mistake mistake : mistakes) {
      Ability ability = mistake.ability;
      player.controller.after(
          time,
          mistake.needsStun ? () -> player.pressIntoStun(ability) : () -> player.press(ability));
      time += 1.2;
    }
    player.controller.after(time, () -> player.press(Kit.DASH));
  }
}
