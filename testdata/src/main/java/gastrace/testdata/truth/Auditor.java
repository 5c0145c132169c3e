package gastrace.testdata.truth;

import gastrace.testdata.engine.Story;
import gastrace.testdata.engine.World;
import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Symptom;
import gastrace.testdata.scenario.Truth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads the truth off the model. A story's fault only labels what is found; it decides nothing. */
public final class Auditor {
  /** Every story has played out and settled by this age, not counting stalls. */
  public static final int STORY_SECONDS = 9;

  private static final int TICKS_BETWEEN_LOOKS = 6;

  private final World world;
  private final Consumer<Truth> truths;
  private final StateWatch watch;
  private final Map<Story, List<Sighting>> watched = new HashMap<>();

  public Auditor(World world, Consumer<Truth> truths) {
    this.world = world;
    this.truths = truths;
    watch = new StateWatch(world, this::sighted);
  }

  /** Call it after each tick. */
  public void observe() {
    if (world.tick() % TICKS_BETWEEN_LOOKS == 0) {
      watch.look();
      judgeUpTo(world.calmTicks() - World.ticks(STORY_SECONDS));
    }
  }

  public void finish() {
    judgeUpTo(world.calmTicks());
  }

  private void sighted(Story story, Sighting sighting) {
    if (!story.isClosed()) {
      watched.computeIfAbsent(story, unused -> new ArrayList<>()).add(sighting);
    } else if (!sighting.clear()) {
      record(story, sighting, true);
    }
  }

  private void judgeUpTo(int calmTick) {
    while (!world.stories().isEmpty() && world.stories().element().calmStart <= calmTick) {
      Story story = world.stories().remove();
      List<Sighting> sightings = new ArrayList<>(watched.getOrDefault(story, List.of()));
      watched.remove(story);
      KeySymptoms.find(story, sightings);
      KeySymptoms.handDown(story, this::sighted);
      EffectSymptoms.find(story, sightings);
      CueSymptoms.find(story, sightings);
      FlowSymptoms.find(story, sightings);
      weigh(story, sightings);
      story.close();
    }
  }

  /** One root cause is one finding, so what follows from a story's first symptom is optional. */
  private void weigh(Story story, List<Sighting> sightings) {
    sightings.sort(
        Comparator.comparing(Sighting::symptom).thenComparing(sighting -> !sighting.clear()));
    List<Sighting> kept = new ArrayList<>();
    for (Sighting sighting : sightings) {
      if (kept.stream().noneMatch(sighting::isSameAs)) {
        boolean explained = kept.stream().anyMatch(earlier -> explains(earlier, sighting));
        record(story, sighting, explained || !sighting.clear());
        kept.add(sighting);
      }
    }
  }

  private static boolean explains(Sighting earlier, Sighting later) {
    return earlier.machine() == later.machine()
        && earlier.symptom() != later.symptom()
        && (earlier.clear()
            || earlier.symptom().isCore()
            || earlier.symptom() == Symptom.STUCK_CUE);
  }

  private void record(Story story, Sighting sighting, boolean optional) {
    if (Disturbance.voids(sighting)) {
      return;
    }
    Fault fault = story.fault;
    boolean verdict = sighting.symptom() == Symptom.ACTIVATION_REJECTED;
    boolean planted = Patience.isPlanted(story, sighting.symptom());
    boolean keysInLogs = world.version.atLeast(EngineVersion.V5_4_1);
    truths.accept(
        new Truth(
            sighting.symptom(),
            fault,
            sighting.machine().name,
            sighting.key(),
            sighting.laterKey(),
            World.seconds(sighting.tick()),
            World.seconds(world.gameMode.ticksIntoMap(sighting.tick())),
            world.names.of(sighting.subject()),
            optional || Disturbance.excuses(story, sighting),
            verdict || (fault != null && planted && fault.visibleInLogs() && keysInLogs),
            fault == null || verdict || (planted && fault.visibleToRecorder())));
  }
}
