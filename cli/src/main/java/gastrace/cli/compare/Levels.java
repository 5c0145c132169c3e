package gastrace.cli.compare;

import java.util.List;
import java.util.function.Function;

/** The probabilities at or below which a difference is real, in one family of comparisons. */
record Levels(double rise, double fall) {
  /**
   * What a difference amounts to.
   *
   * @param tooFew whether samples like these could not have shown a change
   */
  record Ruling(Change change, boolean tooFew) {}

  /** {@code risk} is that of any false alarm in the whole family, in each direction. */
  static Levels sharing(double risk, List<Difference> family) {
    return new Levels(level(risk, family, Difference::rise), level(risk, family, Difference::fall));
  }

  /**
   * Tarone's form of the Bonferroni correction: the risk is divided only among the tests that have
   * enough samples to reach their share.
   */
  private static double level(
      double risk, List<Difference> family, Function<Difference, Tail> direction) {
    double[] least = family.stream().map(direction).mapToDouble(Tail::least).sorted().toArray();
    int shares = 1;
    while (shares < least.length && least[shares] <= risk / shares) {
      shares++;
    }
    return risk / shares;
  }

  /** Worse, better or the same. */
  Ruling judge(Difference difference) {
    if (difference.rise().p() <= rise) {
      return new Ruling(Change.WORSE, false);
    } else if (difference.fall().p() <= fall) {
      return new Ruling(Change.BETTER, false);
    }
    boolean fell = difference.fall().p() < difference.rise().p();
    return new Ruling(Change.SAME, difference.least() > (fell ? fall : rise));
  }
}
