package gastrace.testdata.truth;

import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.CueEvent;
import gastrace.testdata.engine.Story;
import gastrace.testdata.engine.Story.Fact;
import gastrace.testdata.engine.Story.Step;
import gastrace.testdata.engine.World;
import gastrace.testdata.scenario.Symptom;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts each machine's plays of a story's cues against the server's causes. */
final class CueSymptoms {
  private static final int MULTICASTS_PER_UPDATE = 2;

  private record Cue(Component at, String tag, CueEvent event) {}

  private CueSymptoms() {}

  static void find(Story story, List<Sighting> found) {
    Map<Cue, List<Fact>> byCue = new LinkedHashMap<>();
    List<Fact> causes = new ArrayList<>();
    for (Fact fact : story.facts()) {
      CueEvent event = fact.event();
      if (fact.step() == Step.CUE_CAUSED) {
        causes.add(fact);
      } else if (event != null && event != CueEvent.REMOVED) {
        byCue
            .computeIfAbsent(new Cue(fact.at(), fact.subject(), event), unused -> new ArrayList<>())
            .add(fact);
      }
    }
    byCue.forEach(
        (cue, facts) -> {
          findDouble(story, cue, facts, causes, found);
          findMissing(cue, facts, causes, found);
        });
  }

  private static void findDouble(
      Story story, Cue cue, List<Fact> facts, List<Fact> causes, List<Sighting> found) {
    List<Fact> plays = only(Step.CUE_PLAYED, facts);
    // Predictions that the server never got round to are not repeats.
    if (plays.size() < 2 || plays.size() == only(Step.CUE_PREDICTED, facts).size()) {
      return;
    }
    CueEvent caused = cue.event == CueEvent.WHILE_ACTIVE ? CueEvent.ON_ACTIVE : cue.event;
    long count =
        causes.stream()
            .filter(
                cause ->
                    isOn(cause, cue) && cause.subject().equals(cue.tag) && cause.event() == caused)
            .count();
    if (count > 0 && plays.size() > count) {
      // A listen host's repeat is an engine quirk, and a lone WhileActive is hardly a second play.
      // A predicted stack races the end of its effect, which the server may have to start anew.
      boolean clear =
          !cue.at.isAuthority() && cue.event == caused && !story.has(Step.STACK_PREDICTED);
      found.add(sighting(Symptom.DOUBLE_PLAYED_CUE, plays.get(0), clear));
    }
  }

  private static void findMissing(
      Cue cue, List<Fact> facts, List<Fact> causes, List<Sighting> found) {
    for (Fact fact : facts) {
      switch (fact.step()) {
        case CUE_LOST -> found.add(sighting(Symptom.MISSING_CUE, fact, false));
        case CUE_THROTTLED -> {
          // Unrelated actions that meet in one update are bad luck, not a mistake.
          long own =
              causes.stream()
                  .filter(cause -> isOn(cause, cue) && cause.tick() == fact.tick())
                  .count();
          found.add(
              sighting(
                  Symptom.MISSING_CUE, fact, own > MULTICASTS_PER_UPDATE && staysInSight(fact)));
        }
        case CUE_SUPPRESSED -> {
          if (only(Step.CUE_PLAYED, facts).isEmpty()) {
            found.add(sighting(Symptom.MISSING_CUE, fact, only(Step.CUE_LOST, facts).isEmpty()));
          }
        }
        default -> {}
      }
    }
  }

  /** Nobody misses the cue of an actor that is about to go. */
  private static boolean staysInSight(Fact fact) {
    return fact.at().goneTick() - fact.tick() > World.TICKS_PER_SECOND;
  }

  private static boolean isOn(Fact cause, Cue cue) {
    return cause.at().actor.netId() == cue.at.actor.netId();
  }

  private static List<Fact> only(Step step, List<Fact> facts) {
    return facts.stream().filter(fact -> fact.step() == step).toList();
  }

  private static Sighting sighting(Symptom symptom, Fact fact, boolean clear) {
    int key = fact.key().isClientKey() && !fact.at().isAuthority() ? fact.key().number() : 0;
    return new Sighting(symptom, fact.at().machine, key, fact.tick(), fact.subject(), clear);
  }
}
