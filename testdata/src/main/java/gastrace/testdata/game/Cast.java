package gastrace.testdata.game;

import gastrace.testdata.engine.Ability;
import gastrace.testdata.engine.Actor;
import gastrace.testdata.engine.AttributeDef;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.GameStyle;
import gastrace.testdata.scenario.ReplicationMode;
import gastrace.testdata.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;

/** The kinds of actor in a match, and the effects that each is spawned with. */
final class Cast {
  private static final String MINION_CLASS = "BP_Minion_C";

  final Actor.Blueprint hero;
  final Actor.Blueprint bot;
  final Actor.Blueprint minion;
  final List<Effect> heroPassives = new ArrayList<>(Assets.PASSIVES);
  final List<Effect> botPassives = new ArrayList<>(Assets.PASSIVES);

  Cast(Scenario scenario, Kit kit, List<Mistake> mistakes) {
    if (scenario.has(Extra.REGENERATION)) {
      heroPassives.add(Assets.CONSTANT_REGENERATION);
      botPassives.add(Assets.CONSTANT_REGENERATION);
    }
    List<AttributeDef> attributes = new ArrayList<>(Assets.ATTRIBUTES);
    List<Ability> abilities = kit.abilities();
    for (Mistake mistake : mistakes) {
      attributes.addAll(mistake.attributes);
      abilities.add(mistake.ability);
      abilities.addAll(mistake.chained);
      heroPassives.addAll(mistake.heroPassives);
      botPassives.addAll(mistake.botPassives);
    }
    GameStyle style = scenario.style();
    String playerState = style.onPlayerState() ? "MatchPlayerState" : null;
    hero =
        new Actor.Blueprint(
            "BP_Hero_C",
            playerState,
            style.mode(),
            style.updatesPerSecond(),
            attributes,
            abilities);
    bot =
        new Actor.Blueprint(
            "BP_Bot_C", playerState, ReplicationMode.MINIMAL, 10, attributes, kit.abilities());
    minion =
        new Actor.Blueprint(MINION_CLASS, null, ReplicationMode.MINIMAL, 10, attributes, List.of());
  }

  static boolean isMinion(Actor actor) {
    return actor.blueprint().pawnClass().equals(MINION_CLASS);
  }
}
