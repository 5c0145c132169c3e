package gastrace.testdata.truth;

import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.Attribute;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Story;
import gastrace.testdata.engine.Tags;
import gastrace.testdata.engine.World;
import gastrace.testdata.scenario.Symptom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Compares each client's attributes, tags and lasting cues with the server's. */
final class StateWatch {
  private record Place(Component copy, Symptom symptom, String subject) {}

  /** An unbroken spell in which the sides differ. A change on either side restarts its clock. */
  private static final class Spell {
    int steadySince;
    int lastSeen;
    boolean noticed;
    boolean clear;
    boolean wrongBefore;
  }

  private final World world;
  private final BiConsumer<Story, Sighting> sightings;
  private final Map<Place, Spell> spells = new HashMap<>();

  StateWatch(World world, BiConsumer<Story, Sighting> sightings) {
    this.world = world;
    this.sightings = sightings;
  }

  void look() {
    for (Machine client : world.clients()) {
      for (Component copy : client.components()) {
        Component original = world.server.find(copy.actor);
        if (original != null) {
          compareAttributes(copy, original);
          compareTags(copy, original);
          compareCues(copy, original);
        }
      }
    }
    spells.values().removeIf(spell -> spell.lastSeen != world.tick());
  }

  private void compareAttributes(Component copy, Component original) {
    List<Attribute> attributes = copy.attributes.all();
    for (int i = 0; i < attributes.size(); i++) {
      Attribute seen = attributes.get(i);
      Attribute real = original.attributes.all().get(i);
      // A value that never rests is always behind. It is wrong if it is not even the last one sent.
      boolean moving = real.isRegenerating();
      if (Math.abs(seen.current() - (moving ? seen.received() : real.current())) > 1e-3f) {
        // A predicted modifier is not settled state; one that stays is found through its story.
        int changed =
            seen.hasPredictedModifier()
                ? world.tick()
                : moving ? 0 : Math.max(seen.changedTick(), real.changedTick());
        Story story = seen.lastTouch().isClosed() ? real.lastTouch() : seen.lastTouch();
        differs(new Place(copy, Symptom.PHANTOM_ATTRIBUTE, seen.def.name()), story, changed);
      }
    }
  }

  private void compareTags(Component copy, Component original) {
    copy.tags
        .counts()
        .forEach((tag, seen) -> compareTag(copy, tag, seen, original.tags.counts().get(tag)));
    original
        .tags
        .counts()
        .forEach(
            (tag, real) -> {
              if (!copy.tags.counts().containsKey(tag)) {
                compareTag(copy, tag, real, null);
              }
            });
  }

  private void compareTag(Component copy, String tag, Tags.Count one, Tags.@Nullable Count other) {
    int otherValue = other == null ? 0 : other.value();
    boolean presenceOnly = copy.tags.isReplicated(tag) && !copy.isLocallyControlled();
    if (presenceOnly ? (one.value() > 0) != (otherValue > 0) : one.value() != otherValue) {
      Tags.Count latest = other != null && other.tick() > one.tick() ? other : one;
      differs(new Place(copy, Symptom.TAG_DIVERGENCE, tag), latest.story(), latest.tick());
    }
  }

  private void compareCues(Component copy, Component original) {
    copy.cues
        .showing()
        .forEach(
            (cue, start) -> {
              if (!original.cues.isWanted(cue)) {
                differs(new Place(copy, Symptom.STUCK_CUE, cue), start.story(), start.tick());
              }
            });
  }

  private void differs(Place place, Story story, int changedTick) {
    Spell spell = spells.get(place);
    if (spell == null) {
      spell = new Spell();
      spell.steadySince = world.tick();
      spells.put(place, spell);
    }
    spell.lastSeen = world.tick();
    if (changedTick > spell.steadySince) {
      spell.steadySince = changedTick;
      spell.wrongBefore |= spell.noticed;
      spell.noticed = false;
    }
    Machine client = place.copy.machine;

    if (!spell.noticed
        && Patience.mayReport(story, place.symptom, client, spell.steadySince, world.tick())) {
      spell.noticed = true;
      report(place, story, spell, false);
    } else if (!spell.clear
        && !spell.wrongBefore
        && Patience.mustReport(client, spell.steadySince, world.tick())) {
      spell.clear = true;
      report(place, story, spell, true);
    }
  }

  private void report(Place place, Story story, Spell spell, boolean clear) {
    Machine client = place.copy.machine;
    Activation prediction = story.prediction();
    // What a bystander sees of another player's mistake is the same finding again.
    boolean bystander = prediction != null && prediction.self.machine != client;
    // From 5.7 a client's count stays wrong until the server's changes, whatever the game does.
    boolean engineAlone =
        place.symptom == Symptom.TAG_DIVERGENCE && place.copy.tags.isReplicated(place.subject);
    int key = place.symptom == Symptom.TAG_DIVERGENCE ? 0 : keyOf(story, place);
    sightings.accept(
        story,
        new Sighting(
            place.symptom,
            client,
            key,
            spell.steadySince,
            place.subject,
            clear && !bystander && !engineAlone));
  }

  /** The key of the story's last predicted effect on that actor, else of its activation. */
  private static int keyOf(Story story, Place place) {
    Activation prediction = story.prediction();
    if (prediction == null || prediction.self.machine != place.copy.machine) {
      return 0;
    }
    return story
        .facts(Story.Step.EFFECT_APPLIED)
        .filter(fact -> fact.at() == place.copy)
        .map(Story.Fact::key)
        .reduce(prediction.key, (earlier, later) -> later)
        .number();
  }
}
