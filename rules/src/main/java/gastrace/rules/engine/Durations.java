package gastrace.rules.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Measured times, kept as a count for each millisecond. Memory does not grow with their number, and
 * pooling loses nothing.
 */
public final class Durations {
  /** From here on only whole seconds are told apart. */
  private static final long EXACT_MILLIS = 10_000;

  private final Map<Long, Long> counts = new HashMap<>();
  private long count;

  /** NaN stands for a time that the input does not show, and is left out. */
  public void add(double seconds) {
    if (Double.isFinite(seconds)) {
      long millis = Math.round(seconds * 1000);
      counts.merge(millis < EXACT_MILLIS ? millis : Math.round(seconds) * 1000, 1L, Long::sum);
      count++;
    }
  }

  public void include(Durations other) {
    other.counts.forEach((millis, times) -> counts.merge(millis, times, Long::sum));
    count += other.count;
  }

  public long count() {
    return count;
  }

  /** How many samples took each number of milliseconds, the shortest first. */
  public NavigableMap<Long, Long> countsByMillis() {
    return new TreeMap<>(counts);
  }

  /** In seconds, by nearest rank; NaN if there are no samples. */
  public double percentile(double percent) {
    double rank = Math.ceil(count * percent / 100);
    for (Map.Entry<Long, Long> each : countsByMillis().entrySet()) {
      rank -= each.getValue();
      if (rank <= 0) {
        return each.getKey() / 1000.0;
      }
    }
    return Double.NaN;
  }
}
