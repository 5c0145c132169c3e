package gastrace.testdata.truth;

import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.World;

/**
 * How long something must stay wrong. State counts as settled after a round trip and a second; an
 * analyzer must estimate that from jittery clocks, so there is a band in which either answer holds.
 */
final class Patience {
  private Patience() {}

  /** From here on, to report it is not false. */
  static boolean mayReport(Machine client, int ticks) {
    return ticks > client.roundTripTicks() + World.ticks(0.85);
  }

  /** From here on, to pass over it is a miss. */
  static boolean mustReport(Machine client, int ticks) {
    return ticks > 2 * client.roundTripTicks() + World.ticks(2);
  }
}
