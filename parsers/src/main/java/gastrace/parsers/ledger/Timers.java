package gastrace.parsers.ledger;

import java.util.PriorityQueue;

/**
 * Work that waits for the match's clock. Timers of equal time run in the order that they were set.
 */
final class Timers {
  private record Timer(double at, long order, Runnable work) implements Comparable<Timer> {
    @Override
    public int compareTo(Timer other) {
      return at < other.at ? -1 : at > other.at ? 1 : Long.compare(order, other.order);
    }
  }

  private final PriorityQueue<Timer> queue = new PriorityQueue<>();
  private long set;
  private double now = Double.NEGATIVE_INFINITY;

  void schedule(double at, Runnable work) {
    queue.add(new Timer(at, set++, work));
  }

  /** Runs what is due before {@code time}, so that a timer never sees half a frame. */
  void advance(double time) {
    while (!queue.isEmpty() && queue.element().at() < time) {
      Timer timer = queue.remove();
      now = Math.max(now, timer.at());
      timer.work().run();
    }
    now = Double.isInfinite(time) ? now : Math.max(now, time);
  }

  double now() {
    return now;
  }
}
