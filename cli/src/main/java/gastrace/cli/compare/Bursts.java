package gastrace.cli.compare;

import java.util.HashMap;
import java.util.Map;

/** Counts occurrences, and how they bunch: one stun rejects every press that is in flight. */
final class Bursts {
  private static final double SECONDS = 0.5;

  private record Burst(double start, long size) {}

  private final Map<String, Burst> latest = new HashMap<>();
  private long count;
  private long squares;

  /** An occurrence without a time stands alone. */
  void add(String client, double time) {
    Burst last = latest.get(client);
    Burst burst =
        last != null && Math.abs(time - last.start()) <= SECONDS
            ? new Burst(last.start(), last.size() + 1)
            : new Burst(time, 1);
    latest.put(client, burst);
    count++;
    squares += 2 * burst.size() - 1;
  }

  long count() {
    return count;
  }

  /** The sum of each burst's size squared. */
  long squares() {
    return squares;
  }
}
