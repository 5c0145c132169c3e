package gastrace.parsers.aggregator;

/** The last few base values that a server has given one attribute, and when. */
final class RecentBases {
  private static final int KEPT = 8;

  private final float[] values = new float[KEPT];
  private final double[] times = new double[KEPT];
  private int newest;
  private int count;

  void add(float value, double time) {
    if (count == 0 || Float.compare(values[newest], value) != 0) {
      newest = (newest + 1) % KEPT;
      count = Math.min(count + 1, KEPT);
      values[newest] = value;
      times[newest] = time;
    }
  }

  /**
   * An update can be late, but never older than the one before it. So the search goes back to
   * {@code since}, and on to the value that the client had before. False if it cannot get that far.
   */
  boolean excludes(float value, float before, double since) {
    boolean reachedSince = false;
    for (int back = 0; back < count; back++) {
      int at = (newest - back + KEPT) % KEPT;
      reachedSince = times[at] <= since;
      if (Float.compare(values[at], value) == 0) {
        return false;
      } else if (reachedSince && Float.compare(values[at], before) == 0) {
        return true;
      }
    }
    return reachedSince && count < KEPT;
  }
}
