package gastrace.parsers.model;

import gastrace.parsers.aggregator.Aggregator;
import org.jspecify.annotations.Nullable;

/**
 * How far two values may differ and be equal. Compilers differ in rounding, so two sides may too.
 */
public record Tolerance(double absolute, double relative) {
  public static final Tolerance DEFAULT = new Tolerance(1e-4, 1e-5);

  public boolean agree(float one, float other) {
    return Float.compare(one, other) == 0
        || (Float.isFinite(one - other)
            && Math.abs(one - other)
                <= absolute + relative * Math.max(Math.abs(one), Math.abs(other)));
  }

  /** Whether two modifiers do the same to a value. */
  public boolean agree(Aggregator.Mod one, Aggregator.Mod other) {
    return one.op() == other.op()
        && one.channel() == other.channel()
        && agree(one.magnitude(), other.magnitude());
  }

  /** False if either is unknown. */
  public boolean differ(@Nullable Float one, @Nullable Float other) {
    return one != null && other != null && !agree(one, other);
  }
}
