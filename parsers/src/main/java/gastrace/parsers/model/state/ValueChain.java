package gastrace.parsers.model.state;

import gastrace.parsers.event.Fact;

/**
 * One actor's attribute in a log. The lines name no actor, so a value is followed from each line's
 * new value to the next one's old value.
 */
final class ValueChain {
  /** Logs print two decimals. */
  private static final float PRINTED = 0.011f;

  float value;

  ValueChain(float value) {
    this.value = value;
  }

  static boolean isSame(float one, float other) {
    return Math.abs(one - other) <= PRINTED;
  }

  /** True for a line that prints no old value. */
  boolean isContinuedBy(Fact.Attribute line) {
    return line.previous() == null || isSame(line.previous(), value);
  }
}
