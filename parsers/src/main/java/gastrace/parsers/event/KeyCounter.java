package gastrace.parsers.event;

/**
 * Follows a process's key counter through its wraps, and tells a new key from an old one with the
 * same number.
 */
public final class KeyCounter {
  public static final int MAX_KEY = 32767;
  private static final int HALF = MAX_KEY / 2;

  private long newest;

  /** How far {@code to} is ahead of {@code from} by the shorter way round; negative if behind. */
  public static int distance(int from, int to) {
    int ahead = Math.floorMod(to - from, MAX_KEY);
    return ahead > HALF ? ahead - MAX_KEY : ahead;
  }

  /** The number that is given out so many keys later, or earlier if negative. It skips 0. */
  public static int after(int number, int keys) {
    return Math.floorMod(number - 1 + keys, MAX_KEY) + 1;
  }

  /**
   * How many times the counter had wrapped when it made this number, as of the keys seen so far.
   */
  public int lap(int number) {
    if (newest == 0) {
      newest = number;
    }
    long serial = newest + distance((int) (newest % MAX_KEY), number);
    newest = Math.max(newest, serial);
    return (int) Math.floorDiv(serial - 1, (long) MAX_KEY);
  }
}
