package gastrace.cli.compare;

import java.util.ArrayList;
import java.util.List;

/** How often one thing happened in each match of a build, and the test between two builds. */
final class Counts {
  private final List<Rate> matches = new ArrayList<>();
  private Rate total = new Rate(0, 0);
  private long squares;

  void add(Bursts occurrences, long chances) {
    matches.add(new Rate(occurrences.count(), chances));
    total = new Rate(total.count() + occurrences.count(), total.chances() + chances);
    squares += occurrences.squares();
  }

  Rate total() {
    return total;
  }

  Difference against(Counts after) {
    return against(after, total().chances(), after.total().chances());
  }

  /**
   * Shrinks both samples to as many independent trials as they are worth, and tests those. The
   * chances may be others than those that were counted.
   */
  Difference against(Counts after, long chancesBefore, long chancesAfter) {
    if (chancesBefore == 0 || chancesAfter == 0) {
      return Difference.UNTESTED;
    }
    Rate one = new Rate(total().count(), chancesBefore);
    Rate other = new Rate(after.total().count(), chancesAfter);
    double highest =
        Math.max(
            Math.max(total().share(), after.total().share()), Math.max(one.share(), other.share()));
    double perChance = Math.max(1, highest);
    double burst = (double) (squares + after.squares) / Math.max(1, one.count() + other.count());
    // What happens at every activation bunches only because the activations do.
    double bunching = 1 + Math.max(0, burst - 1) * (1 - highest / perChance);
    double spread =
        (scatter(perChance) + after.scatter(perChance)) / Math.max(1, freedom() + after.freedom());
    double worth = Math.max(1, Math.max(bunching / perChance, spread));
    Rate first = shrunk(one, perChance, worth);
    Rate second = shrunk(other, perChance, worth);
    Tail rise = Tail.of(first, second);
    Tail fall = Tail.of(second, first);
    // If only one build has it, what is too few is its occurrences.
    return new Difference(
        rise,
        fall,
        (one.count() == 0) != (other.count() == 0)
            ? (one.count() == 0 ? rise : fall).least()
            : Tail.leastFor(first.chances(), second.chances()));
  }

  private static Rate shrunk(Rate rate, double perChance, double worth) {
    long chances = Math.round(rate.chances() / worth);
    return new Rate(Math.min(chances, Math.round(rate.count() / perChance / worth)), chances);
  }

  /** Pearson's chi-square among the matches: about {@link #freedom} if they differ by chance. */
  private double scatter(double perChance) {
    double share = total().share() / perChance;
    double sum = 0;
    for (Rate match : matches) {
      double variance = match.chances() * share * (1 - share);
      if (variance > 0) {
        sum += Math.pow(match.count() / perChance - match.chances() * share, 2) / variance;
      }
    }
    return sum;
  }

  /** A build in which it never happened says nothing of how matches differ. */
  private long freedom() {
    return total().count() == 0
        ? 0
        : Math.max(0, matches.stream().filter(match -> match.chances() > 0).count() - 1);
  }
}
