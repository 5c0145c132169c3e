package gastrace.testdata.truth;

import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Story;
import gastrace.testdata.engine.World;
import gastrace.testdata.scenario.Symptom;

/** What stalls and lost connections leave of a symptom, for a reader who knows only the traces. */
final class Disturbance {
  /** An ability has done all its work this long after the first sign of it. */
  private static final int WORK_TICKS = World.ticks(1.5);

  private Disturbance() {}

  /** What was in flight when a connection ended did not go wrong: it has no outcome. */
  static boolean voids(Sighting sighting) {
    return (sighting.symptom() == Symptom.PREDICTION_NOT_MATCHED
            || sighting.symptom() == Symptom.MISSING_CUE)
        && sighting.machine().connection.nextDownTick(sighting.tick()) == sighting.tick();
  }

  /** Whether the connection ended too soon to tell, or a stall could be the symptom's cause. */
  static boolean excuses(Story story, Sighting sighting) {
    Machine client = sighting.machine();
    int down = client.connection.nextDownTick(story.startTick);
    if (down >= 0 && !Patience.mustReport(client, sighting.tick() + WORK_TICKS, down)) {
      return true;
    }
    // A stall can lose an ack or a Removed, and the harm shows later or on another client.
    boolean stalled = client.world.calmTicks() < client.world.tick();
    boolean planted = Patience.isPlanted(story, sighting.symptom()) && !sighting.symptom().isNote();
    return stalled && !planted;
  }
}
