package gastrace.parsers.load;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/**
 * Ends a run that spends its time collecting garbage. The serial collector has no such limit of its
 * own: it goes on for as long as each collection frees a little.
 */
public final class HeapWatch {
  private static final HeapWatch PROCESS = new HeapWatch();
  private static final long WINDOW_MILLIS = 700;
  private static final double MOST_COLLECTING = 0.7;

  /** One collection of a large heap may fill a window by itself. */
  private static final int WINDOWS_IN_A_ROW = 3;

  private long windowStart = Long.MIN_VALUE;
  private long collectingAtStart;
  private int busyWindows;

  HeapWatch() {}

  /** Throws OutOfMemoryError. It costs nothing until the heap has grown to its limit. */
  public static void check() {
    Runtime runtime = Runtime.getRuntime();
    if (runtime.totalMemory() > 0.95 * runtime.maxMemory()
        && PROCESS.isThrashing(System.nanoTime() / 1_000_000, collectingMillis())) {
      throw new OutOfMemoryError("the heap is too small");
    }
  }

  private static long collectingMillis() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionTime)
        .sum();
  }

  /** Takes the time now, and how much of all time so far went into collecting. */
  synchronized boolean isThrashing(long now, long collecting) {
    if (now < windowStart + WINDOW_MILLIS) {
      return false;
    }
    boolean busy =
        windowStart != Long.MIN_VALUE
            && collecting - collectingAtStart > MOST_COLLECTING * (now - windowStart);
    busyWindows = busy ? busyWindows + 1 : 0;
    windowStart = now;
    collectingAtStart = collecting;
    return busyWindows >= WINDOWS_IN_A_ROW;
  }
}
