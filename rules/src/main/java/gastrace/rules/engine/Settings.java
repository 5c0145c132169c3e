package gastrace.rules.engine;

/**
 * How an analysis judges.
 *
 * @param settleMargin seconds after a round trip at which state counts as settled
 * @param absoluteTolerance with {@code relativeTolerance}, how far two values may differ and be
 *     equal
 */
public record Settings(double settleMargin, double absoluteTolerance, double relativeTolerance) {
  public static final Settings DEFAULT = new Settings(1, 1e-4, 1e-5);

  /** Compilers differ in float rounding, so the two sides of a game may too. */
  public boolean agree(float one, float other) {
    return Float.compare(one, other) == 0
        || (Float.isFinite(one - other)
            && Math.abs(one - other)
                <= absoluteTolerance
                    + relativeTolerance * Math.max(Math.abs(one), Math.abs(other)));
  }
}
