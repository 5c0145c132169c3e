package gastrace.parsers.ledger;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Work that waits for the match's clock. Timers of equal time run in the order that they were set.
 */
final class Timers {
  private static final int INITIAL = 64;

  // A binary heap in three arrays, so that sifting follows no pointers.
  private double[] times = new double[INITIAL];
  private long[] orders = new long[INITIAL];

  /** Runnables. An array of that type would check each one at every move. */
  private @Nullable Object[] works = new Object[INITIAL];

  private int size;
  private long set;
  private double now = Double.NEGATIVE_INFINITY;

  void schedule(double at, Runnable work) {
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      orders = Arrays.copyOf(orders, 2 * size);
      works = Arrays.copyOf(works, 2 * size);
    }
    rise(size++, at, set++, work);
  }

  /** Runs what is due before {@code time}, so that a timer never sees half a frame. */
  void advance(double time) {
    while (size > 0 && times[0] < time) {
      runFirst();
    }
    if (time > now && time != Double.POSITIVE_INFINITY) {
      now = time;
    }
  }

  private void runFirst() {
    Runnable work = (Runnable) requireNonNull(works[0]);
    now = Math.max(now, times[0]);
    int last = --size;
    int hole = 0;
    for (int child = 1; child < last; child = 2 * hole + 1) {
      child += child + 1 < last && isBefore(times[child + 1], orders[child + 1], child) ? 1 : 0;
      put(hole, times[child], orders[child], works[child]);
      hole = child;
    }
    rise(hole, times[last], orders[last], works[last]);
    works[last] = null;
    work.run();
  }

  private void rise(int from, double at, long order, @Nullable Object work) {
    int hole = from;
    while (hole > 0 && isBefore(at, order, (hole - 1) / 2)) {
      int parent = (hole - 1) / 2;
      put(hole, times[parent], orders[parent], works[parent]);
      hole = parent;
    }
    put(hole, at, order, work);
  }

  private boolean isBefore(double at, long order, int slot) {
    return at < times[slot] || (at == times[slot] && order < orders[slot]);
  }

  private void put(int slot, double at, long order, @Nullable Object work) {
    times[slot] = at;
    orders[slot] = order;
    works[slot] = work;
  }

  double now() {
    return now;
  }
}
