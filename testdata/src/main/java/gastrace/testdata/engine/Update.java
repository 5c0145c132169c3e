package gastrace.testdata.engine;

import gastrace.testdata.scenario.EngineVersion;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One property update of one actor, and the order in which a client takes it in. */
final class Update {
  record Value(int index, float base, float current) {}

  record Added(ActiveEffect original, int stacks, int startGameTick) {
    /** The client asks this on arrival, by its idea of the server's time. */
    boolean recent() {
      return original.target.machine.gameTick() - startGameTick < World.ticks(3);
    }
  }

  record Restacked(int replicationId, int stacks) {}

  final List<Value> values = new ArrayList<>();
  final List<Integer> removed = new ArrayList<>();
  final List<Added> added = new ArrayList<>();
  final List<Restacked> restacked = new ArrayList<>();
  final List<Cues.Listed> unlisted = new ArrayList<>();
  final List<Cues.Listed> listed = new ArrayList<>();
  final List<Key> acks = new ArrayList<>();
  final List<Multicast> multicasts = new ArrayList<>();
  final Map<String, Integer> tagChanges = new LinkedHashMap<>();

  /** From 5.7, the new count of each tag whose count has changed. */
  final Map<String, Integer> tagCounts = new LinkedHashMap<>();

  Consumer<Component> pawnChange = component -> {};

  void applyTo(Component component) {
    World world = component.world;
    pawnChange.accept(component);
    List<Attribute> attributes = component.attributes.all();
    values.forEach(value -> attributes.get(value.index).overwrite(value.base, value.current));
    if (!values.isEmpty()) {
      attributes.forEach(Attribute::deferRecomputing);
    }
    applyEffects(component);
    unlisted.forEach(e -> world.within(e.story(), () -> component.cues.receiveUnlisted(e)));
    listed.forEach(e -> world.within(e.story(), () -> component.cues.receiveListed(e)));
    tagCounts.forEach(component.tags::receive);
    // The ring is declared last, so that the server's copies arrive before predictions go.
    acks.forEach(ack -> applyAck(component, ack));
    multicasts.forEach(m -> world.within(m.story(), () -> component.cues.receive(m)));
    component.probe().effectsUnlocked();
    attributes.forEach(Attribute::finishUpdate);
    component.markDirty();
    tagChanges.forEach(component.tags::change);
  }

  private void applyEffects(Component component) {
    Effects effects = component.effects;
    for (int id : removed) {
      ActiveEffect copy = effects.find(effect -> effect.replicationId == id);
      if (copy != null) {
        effects.remove(copy, Effects.Removal.REPLICATED);
      }
    }
    List<Runnable> pendingCues = new ArrayList<>();
    for (Added item : added) {
      Story story = item.original.story;
      boolean plays =
          !effects.holds(Origin.PREDICTED, item.original.key.receivedBy(component.machine));
      component.world.within(
          story,
          () -> {
            ActiveEffect copy = effects.receive(item, plays);
            if (plays && !copy.inhibited) {
              pendingCues.add(
                  () ->
                      component.world.within(
                          story, () -> component.cues.arrived(copy, item.recent())));
            }
          });
    }
    for (Restacked item : restacked) {
      ActiveEffect copy = effects.find(effect -> effect.replicationId == item.replicationId);
      if (copy != null) {
        component.stacks.receive(copy, item.stacks);
      }
    }
    pendingCues.forEach(Runnable::run);
  }

  private static void applyAck(Component component, Key sent) {
    Key ack = sent.receivedBy(component.machine);
    component.ring.receive(ack);
    component.probe().ackReceived(ack);
    if (ack.server() && component.world.version.atLeast(EngineVersion.V5_4_1)) {
      return;
    }
    DelegateTable delegates = component.machine.process.delegates;
    delegates.catchUp(component.machine, ack.number());
    delegates.sweep(component, ack);
  }
}
