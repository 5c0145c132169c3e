package gastrace.testdata.truth;

import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.ActiveEffect;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Origin;
import gastrace.testdata.engine.Story;
import gastrace.testdata.engine.Story.Fact;
import gastrace.testdata.engine.Story.Step;
import gastrace.testdata.scenario.Symptom;
import java.util.List;
import java.util.function.BiConsumer;

/** What went wrong with a story's keys. */
final class KeySymptoms {
  private KeySymptoms() {}

  static void find(Story story, List<Sighting> found) {
    for (Fact fact : story.facts()) {
      switch (fact.step()) {
        case REJECTED -> found.add(onKey(Symptom.ACTIVATION_REJECTED, fact, false));
        case ENGINE_WARNED -> found.add(onKey(Symptom.ENGINE_WARNING, fact, false));
        case ACK_LOST, CHAIN_TOO_DEEP -> found.add(onKey(Symptom.KEY_PROTOCOL, fact, true));
        default -> {}
      }
    }
    Activation prediction = story.prediction();
    if (prediction == null) {
      return;
    }
    for (ActiveEffect effect : story.effects()) {
      if (effect.origin == Origin.PREDICTED) {
        findLeftover(story, prediction, effect, found);
      }
    }
  }

  /** A child that survives this story's rejection is a symptom of the child's own story. */
  static void handDown(Story story, BiConsumer<Story, Sighting> found) {
    Activation parent = story.prediction();
    if (parent == null || !story.has(Step.REJECTED)) {
      return;
    }
    for (Story child : story.children()) {
      Activation chained = child.prediction();
      if (chained != null && chained.key.base() == parent.key.root()) {
        child
            .facts(Step.ACCEPTED)
            .forEach(fact -> found.accept(child, onKey(Symptom.ORPHANED_KEY, fact, true)));
      }
    }
  }

  private static Sighting onKey(Symptom symptom, Fact fact, boolean clear) {
    Machine maker = fact.at().world.machines.get(fact.key().client());
    return new Sighting(symptom, maker, fact.key().number(), fact.tick(), fact.subject(), clear);
  }

  private static void findLeftover(
      Story story, Activation prediction, ActiveEffect effect, List<Sighting> found) {
    Machine client = effect.target.machine;
    if (!effect.late
        && !Patience.mayReport(
            story, Symptom.ORPHANED_KEY, client, effect.appliedTick, effect.lastUnresolvedTick())) {
      return;
    }
    boolean clear = Patience.mustReport(client, effect.appliedTick, effect.lastTick());
    int key = effect.key.number();
    if (effect.late && !effect.def.modifiers().isEmpty()) {
      String attribute = effect.def.modifiers().get(0).attribute().name();
      found.add(
          new Sighting(
              Symptom.PHANTOM_ATTRIBUTE, client, key, effect.appliedTick, attribute, clear));
    } else {
      String subject =
          effect.key.equals(prediction.key) ? prediction.spec.ability().name : effect.def.name;
      found.add(
          new Sighting(Symptom.ORPHANED_KEY, client, key, effect.appliedTick, subject, clear));
    }
  }
}
