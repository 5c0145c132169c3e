package gastrace.rules.engine;

import gastrace.parsers.model.Tolerance;

/**
 * How an analysis judges.
 *
 * @param settleMargin seconds after a round trip at which state counts as settled
 */
public record Settings(double settleMargin, Tolerance tolerance) {
  public static final Settings DEFAULT = new Settings(1, Tolerance.DEFAULT);
}
