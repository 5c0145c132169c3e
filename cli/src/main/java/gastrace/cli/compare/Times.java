package gastrace.cli.compare;

import gastrace.rules.engine.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * One timing over the matches of a build, and the test between two builds. A client's samples share
 * its ping and its frame rate, so any number of them prove only a shift beyond a margin.
 */
final class Times {
  /** Twice the assumed deviation between clients' times, on a logarithmic scale. */
  private static final double BETWEEN_CLIENTS = 0.3;

  private static final double STANDARD_ERRORS = 3;
  private static final double LEAST_RATIO = 1.1;

  /** A frame at 30 Hz, and the rounding of both its ends. */
  private static final long FRAME_MILLIS = 35;

  private static final int ENOUGH_FOR_A_MEDIAN = 5;

  private final Durations all = new Durations();
  private final List<Double> logMedians = new ArrayList<>();
  private long clients;

  void add(Durations match, int clientsInMatch) {
    all.include(match);
    clients += Math.min(match.count(), Math.max(1, clientsInMatch));
    if (match.count() >= ENOUGH_FOR_A_MEDIAN) {
      logMedians.add(Math.log(Math.max(match.percentile(50), FRAME_MILLIS / 1000.0)));
    }
  }

  /** In seconds; NaN without samples. */
  double median() {
    return all.percentile(50);
  }

  long count() {
    return all.count();
  }

  Difference against(Times after) {
    if (count() == 0 || after.count() == 0) {
      return Difference.UNTESTED;
    }
    double margin = BETWEEN_CLIENTS * Math.sqrt(1.0 / clients + 1.0 / after.clients);
    int first = logMedians.size();
    int second = after.logMedians.size();
    if (first > 0 && second > 0 && first + second > 2) {
      double variance = (scatter() + after.scatter()) / (first + second - 2);
      margin =
          Math.max(margin, STANDARD_ERRORS * Math.sqrt(variance * (1.0 / first + 1.0 / second)));
    }
    double ratio = Math.max(LEAST_RATIO, Math.exp(margin));
    return new Difference(
        exceededBy(after, ratio),
        after.exceededBy(this, ratio),
        Tail.leastFor(count(), after.count()));
  }

  private double scatter() {
    double mean = logMedians.stream().mapToDouble(each -> each).average().orElse(0);
    return logMedians.stream().mapToDouble(each -> Math.pow(each - mean, 2)).sum();
  }

  /**
   * Adds the margin to our samples, and asks whether the other's still hold too many of the longest
   * places. The cut depends only on the pooled values, so ties and skew leave the test exact.
   */
  private Tail exceededBy(Times other, double ratio) {
    NavigableMap<Long, Long> ours = new TreeMap<>();
    all.countsByMillis()
        .forEach((millis, times) -> ours.merge(padded(millis, ratio), times, Long::sum));
    NavigableMap<Long, Long> pooled = new TreeMap<>(ours);
    other.all.countsByMillis().forEach((millis, times) -> pooled.merge(millis, times, Long::sum));
    long longest = 0;
    long oursAmongThem = 0;
    for (var each : pooled.descendingMap().entrySet()) {
      if (longest > 0 && longest + each.getValue() / 2.0 > other.count()) {
        break;
      }
      longest += each.getValue();
      oursAmongThem += ours.getOrDefault(each.getKey(), 0L);
    }
    Tail tail =
        Tail.of(new Rate(oursAmongThem, count()), new Rate(longest - oursAmongThem, other.count()));
    return Math.round(other.median() * 1000) > padded(Math.round(median() * 1000), ratio)
        ? tail
        : new Tail(1, tail.least());
  }

  private static long padded(long millis, double ratio) {
    return Math.max(millis + FRAME_MILLIS, Math.round(millis * ratio));
  }
}
