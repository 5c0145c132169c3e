package gastrace.parsers.model.state;

import org.jspecify.annotations.Nullable;

/** One side's value or count, and since when each part of it has stood still. */
final class Level {
  private static final float NOISE = 1e-5f;

  private boolean known;
  private boolean hasBase;
  private float base;
  private float current;

  double currentChangedAt = Double.NEGATIVE_INFINITY;
  private double baseChangedAt = Double.NEGATIVE_INFINITY;

  /** When the part that is not the base last changed. Regeneration leaves that steady. */
  private double modifiedAt = Double.NEGATIVE_INFINITY;

  /** Gives whether the base moved, as it does with the first value. */
  boolean set(double time, @Nullable Float newBase, float newCurrent) {
    boolean baseMoved =
        !known
            || hasBase != (newBase != null)
            || (newBase != null && Float.compare(base, newBase) != 0);
    currentChangedAt = known && Float.compare(current, newCurrent) == 0 ? currentChangedAt : time;
    float modifiedBefore = current - base;
    hasBase = newBase != null;
    base = newBase == null ? 0 : newBase;
    current = newCurrent;
    boolean modifiedAsBefore =
        Math.abs(modifiedBefore - (current - base)) <= NOISE * Math.max(1, Math.abs(current));
    modifiedAt = known && modifiedAsBefore ? modifiedAt : time;
    baseChangedAt = baseMoved ? time : baseChangedAt;
    known = true;
    return baseMoved;
  }

  double changedAt() {
    return Math.max(baseChangedAt, currentChangedAt);
  }

  double basesSteadySince(Level other) {
    return Math.max(baseChangedAt, other.baseChangedAt);
  }

  double modifiersSteadySince(Level other) {
    return Math.max(modifiedAt, other.modifiedAt);
  }

  @Nullable Float base() {
    return hasBase ? base : null;
  }

  @Nullable Float current() {
    return known ? current : null;
  }
}
