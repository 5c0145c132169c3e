package gastrace.parsers.model.state;

import gastrace.parsers.model.Tolerance;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The values that a server has lately given one attribute. A plain float's base is NaN. */
final class RecentValues {
  /** A rarely changed attribute keeps this many, however old. */
  private static final int FEWEST = 8;

  private static final int MOST = 2048;

  private record Value(double time, float base, float current) {}

  /** Newest first. */
  private final Deque<Value> values = new ArrayDeque<>(2);

  private boolean forgotAny;

  void add(double time, float base, float current, double memory) {
    values.addFirst(new Value(time, base, current));
    while (values.size() > MOST
        || (values.size() > FEWEST && values.getLast().time < time - memory)) {
      values.removeLast();
      forgotAny = true;
    }
  }

  /**
   * Whether a client that held the base {@code before} cannot have got {@code base} in an update
   * that left no earlier than {@code since}. An update can be late, but never older than the one
   * before it, so the search goes on to {@code before}. False if it cannot get that far.
   */
  boolean cannotHaveSent(float base, float before, double since) {
    boolean reachedSince = false;
    for (Value value : values) {
      reachedSince = value.time <= since;
      if (Float.compare(value.base, base) == 0) {
        return false;
      } else if (reachedSince && Float.compare(value.base, before) == 0) {
        return true;
      }
    }
    return reachedSince && !forgotAny;
  }

  /** Which part of a client's value, if any, is not one that the server has had. */
  enum Stray {
    NONE,
    BASE,
    CURRENT
  }

  /**
   * Compares a client's value with those that stood from {@code since} on. A base that the server
   * has had must give the value that it gave there. Any other comes of the client's own
   * regeneration, and may be as far ahead of the server's as it may be behind.
   */
  Stray compare(float base, float current, double since, Tolerance tolerance) {
    Range bases = new Range();
    Range currents = new Range();
    boolean hadBase = false;
    for (Value value : values) {
      boolean sameBase = tolerance.agree(value.base, base);
      if (sameBase && tolerance.agree(value.current, current)) {
        return Stray.NONE;
      }
      hadBase |= sameBase && !Float.isNaN(base);
      bases.add(value.base);
      currents.add(value.current);
      if (value.time <= since) {
        if (bases.isFarFrom(base, tolerance)) {
          return Stray.BASE;
        }
        return hadBase || currents.isFarFrom(current, tolerance) ? Stray.CURRENT : Stray.NONE;
      }
    }
    return Stray.NONE;
  }

  /** The latest value that the server had with this base, if any. */
  @Nullable Float currentAt(float base, Tolerance tolerance) {
    for (Value value : values) {
      if (tolerance.agree(value.base, base)) {
        return value.current;
      }
    }
    return null;
  }

  private static final class Range {
    float least = Float.POSITIVE_INFINITY;
    float most = Float.NEGATIVE_INFINITY;

    void add(float value) {
      least = Math.min(least, value);
      most = Math.max(most, value);
    }

    /** Whether it lies outside by more than the range's width. False if anything is NaN. */
    boolean isFarFrom(float value, Tolerance tolerance) {
      float width = most - least;
      float nearest = Math.max(least - width, Math.min(most + width, value));
      return !Float.isNaN(nearest) && !tolerance.agree(nearest, value);
    }
  }
}
