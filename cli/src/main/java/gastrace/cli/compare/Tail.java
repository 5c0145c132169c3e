package gastrace.cli.compare;

/**
 * Fisher's exact test, in one direction.
 *
 * @param p the probability of a difference at least this large, if only chance is at work
 * @param least the lowest {@code p} that the same totals could have given
 */
record Tail(double p, double least) {
  static final Tail UNTESTED = new Tail(1, 1);

  /** Whether {@code high} has the higher rate. No count may exceed its chances. */
  static Tail of(Rate low, Rate high) {
    long hits = low.count() + high.count();
    double all = logChoose(low.chances() + high.chances(), hits);
    double sum = 0;
    double term = 1;
    for (long here = high.count(); here <= Math.min(hits, high.chances()); here++) {
      term =
          Math.exp(logChoose(high.chances(), here) + logChoose(low.chances(), hits - here) - all);
      sum += term;
    }
    return new Tail(Math.min(1, sum), term);
  }

  /** The lowest {@code p} of any outcome with samples of these sizes. */
  static double leastFor(long one, long other) {
    return Math.exp(-logChoose(one + other, one));
  }

  private static double logChoose(long all, long chosen) {
    return logFactorial(all) - logFactorial(chosen) - logFactorial(all - chosen);
  }

  /** Stirling's series, which is right to nine places from 16 on. */
  private static double logFactorial(long number) {
    if (number < 16) {
      return number < 2 ? 0 : Math.log((double) number) + logFactorial(number - 1);
    }
    double n = (double) number;
    return n * Math.log(n)
        - n
        + Math.log(2 * Math.PI * n) / 2
        + 1 / (12 * n)
        - 1 / (360 * n * n * n);
  }
}
