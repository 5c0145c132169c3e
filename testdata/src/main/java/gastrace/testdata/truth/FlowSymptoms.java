package gastrace.testdata.truth;

import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Story;
import gastrace.testdata.engine.Story.Fact;
import gastrace.testdata.engine.Story.Step;
import gastrace.testdata.scenario.Symptom;
import java.util.List;

/** How the two runs of one activation differed in their ends, events and montages. */
final class FlowSymptoms {
  private FlowSymptoms() {}

  static void find(Story story, List<Sighting> found) {
    Activation prediction = story.prediction();
    if (prediction == null) {
      return;
    }
    Component client = prediction.self;
    String ability = prediction.spec.ability().name;
    int clientEnd = lastTick(story, Step.ENDED, client);
    for (Fact verdict : story.facts(Step.ACCEPTED).toList()) {
      int serverEnd = lastTick(story, Step.ENDED, verdict.at());
      int first = Math.min(clientEnd, serverEnd);
      int last = Math.max(clientEnd, serverEnd);
      if (Patience.mayReport(story, Symptom.ABILITY_END_MISMATCH, client.machine, first, last)
          || story.has(Step.CUT_SHORT)) {
        found.add(
            sighting(
                story,
                prediction,
                Symptom.ABILITY_END_MISMATCH,
                ability,
                Patience.mustReport(client.machine, first, last)));
      }
      for (Fact event : story.facts(Step.EVENT_FIRED).toList()) {
        if (count(story, event.subject(), client) != count(story, event.subject(), verdict.at())) {
          found.add(
              sighting(
                  story,
                  prediction,
                  Symptom.EVENT_MISMATCH,
                  event.subject(),
                  !story.has(Step.CUT_SHORT)));
        }
      }
    }
    if (story.has(Step.REJECTED)) {
      int stopped = lastTick(story, Step.MONTAGE_STOPPED, client);
      for (Fact montage : story.facts(Step.MONTAGE_STARTED).toList()) {
        if (stopped > clientEnd) {
          found.add(
              sighting(
                  story,
                  prediction,
                  Symptom.EVENT_MISMATCH,
                  montage.subject(),
                  Patience.mustReport(client.machine, clientEnd, stopped)));
        }
      }
    }
  }

  /** When the step happened; else when the actor went, or the present. */
  private static int lastTick(Story story, Step step, Component at) {
    return story
        .facts(step)
        .filter(fact -> fact.at() == at)
        .mapToInt(Fact::tick)
        .max()
        .orElse(Math.min(at.goneTick(), at.world.tick()));
  }

  private static long count(Story story, String event, Component at) {
    return story
        .facts(Step.EVENT_FIRED)
        .filter(fact -> fact.at() == at && fact.subject().equals(event))
        .count();
  }

  private static Sighting sighting(
      Story story, Activation prediction, Symptom symptom, String subject, boolean clear) {
    Machine client = prediction.self.machine;
    return new Sighting(symptom, client, prediction.key.number(), story.startTick, subject, clear);
  }
}
