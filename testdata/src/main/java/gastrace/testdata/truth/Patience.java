package gastrace.testdata.truth;

import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Story;
import gastrace.testdata.engine.World;
import gastrace.testdata.scenario.Symptom;

/**
 * How long something must stay wrong. State counts as settled after a round trip and a second; an
 * analyzer must estimate that from jittery clocks, so there is a band in which either answer holds.
 * Time counts only while both sides run and hear each other.
 */
final class Patience {
  /** A trace does not show exactly when a stall began and ended. */
  private static final int STALL_MARGIN_TICKS = World.ticks(1);

  private Patience() {}

  /** From here on, to report it is not false. A stall does not make a planted fault less real. */
  static boolean mayReport(Story story, Symptom symptom, Machine client, int from, int to) {
    int stalled = isPlanted(story, symptom) ? 0 : client.connection.stalledTicks(from, to);
    return to - from - stalled > client.roundTripTicks() + World.ticks(0.85);
  }

  /** From here on, to pass over it is a miss. */
  static boolean mustReport(Machine client, int from, int to) {
    int stalled = client.connection.stalledTicks(from, to);
    int unsure = stalled == 0 ? 0 : stalled + STALL_MARGIN_TICKS;
    return to - from - unsure > 2 * client.roundTripTicks() + World.ticks(2);
  }

  static boolean isPlanted(Story story, Symptom symptom) {
    return story.fault != null && story.fault.symptom() == symptom;
  }
}
