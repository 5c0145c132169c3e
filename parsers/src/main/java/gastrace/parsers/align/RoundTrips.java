package gastrace.parsers.align;

import java.util.Arrays;

/**
 * The latest bounds on a clock offset, one from each round trip, and the offset that they suggest.
 */
final class RoundTrips {
  /** A few acks bound the trip only loosely, since each waited for a net update. */
  private static final int FEW = 4;

  private static final double USUAL_ONE_WAY = 0.1;

  /** A longer round trip is not taken for the connection's own, even if it has shown no other. */
  private static final double LONGEST_USUAL = 1;

  private final double[] least;
  private final double[] most;
  private final boolean[] symmetric;
  private long added;

  RoundTrips(int kept) {
    least = new double[kept];
    most = new double[kept];
    symmetric = new boolean[kept];
  }

  /** {@code isSymmetric} if the answer was sent at once; an ack waits for the next net update. */
  void add(double atLeast, double atMost, boolean isSymmetric) {
    int slot = (int) (added++ % least.length);
    least[slot] = atLeast;
    most[slot] = atMost;
    symmetric[slot] = isSymmetric;
  }

  /** Whether every kept trip is new since this was last true. */
  boolean isRenewed() {
    return added % least.length == 0;
  }

  /**
   * A trip that a lag spike or a hitch held up was held up one way, so its midpoint says nothing.
   */
  private static boolean isHeldUp(double trip, double usual) {
    return trip > 1.25 * usual + USUAL_ONE_WAY;
  }

  boolean wereAllHeldUp(double usual) {
    return isHeldUp(narrowest(), Math.min(usual, LONGEST_USUAL));
  }

  /** The shortest of the kept trips. */
  private double narrowest() {
    double narrowest = Double.POSITIVE_INFINITY;
    for (int i = 0; i < Math.min(added, least.length); i++) {
      narrowest = Math.min(narrowest, most[i] - least[i]);
    }
    return narrowest;
  }

  /** Whether an offset puts each kept answer after its question. */
  boolean allows(double offset) {
    for (int i = 0; i < Math.min(added, least.length); i++) {
      if (offset < least[i] || offset > most[i]) {
        return false;
      }
    }
    return true;
  }

  /** The median midpoint, moved as little as it takes to put each answer after its question. */
  double offset() {
    int count = (int) Math.min(added, least.length);
    double floor = Double.NEGATIVE_INFINITY;
    double ceiling = Double.POSITIVE_INFINITY;
    double narrowest = narrowest();
    double[] all = new double[count];
    double[] even = new double[count];
    int evenCount = 0;
    for (int i = 0; i < count; i++) {
      floor = Math.max(floor, least[i]);
      ceiling = Math.min(ceiling, most[i]);
      all[i] = (least[i] + most[i]) / 2;
      if (symmetric[i] && !isHeldUp(most[i] - least[i], narrowest)) {
        even[evenCount++] = all[i];
      }
    }
    if (floor > ceiling) {
      return evenCount > 0 ? median(even, evenCount) : median(all, count);
    }
    return evenCount > 0
        ? Math.max(floor, Math.min(ceiling, median(even, evenCount)))
        : floor
            + Math.min(
                (ceiling - floor) / 2, count < FEW ? USUAL_ONE_WAY : Double.POSITIVE_INFINITY);
  }

  private static double median(double[] values, int count) {
    Arrays.sort(values, 0, count);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
  }
}
