package gastrace.parsers.model.audit;

import gastrace.parsers.event.Damage;
import gastrace.parsers.event.EventCategory;
import org.jspecify.annotations.Nullable;

/**
 * One kind of event in one stream, against the times when one was due. A miss counts only while the
 * stream has no event of the kind at all: among others of its kind, a missing one is a game's bug.
 */
final class Balance {
  /** How firmly something else shows that an event was due. */
  enum Proof {
    /** The engine cannot do otherwise. */
    CERTAIN(3),
    /** A bug or an accident can explain it, so it takes three. */
    LIKELY(1);

    private final int weight;

    Proof(int weight) {
      this.weight = weight;
    }
  }

  private static final int ENOUGH = Proof.CERTAIN.weight;

  private double first = Double.POSITIVE_INFINITY;
  private double last = Double.NEGATIVE_INFINITY;
  private long missedAnywhere;
  private long missedBeforeFirst;
  private long missedSinceLast;

  /** Spans every silence that has ended. */
  private double silentFrom = Double.POSITIVE_INFINITY;

  private double silentTo = Double.NEGATIVE_INFINITY;

  void saw(double time) {
    if (missedSinceLast >= ENOUGH) {
      silentFrom = Math.min(silentFrom, last);
      silentTo = time;
    }
    missedSinceLast = 0;
    first = Math.min(first, time);
    last = time;
  }

  /** An event was due between two times. */
  void missed(double from, double to, Proof proof) {
    if (to < first) {
      missedBeforeFirst += proof.weight;
    } else if (from > last) {
      missedSinceLast += proof.weight;
    }
  }

  /** An event was due, which counts only if the stream never has one. */
  void expectAny(Proof proof) {
    missedAnywhere += proof.weight;
  }

  boolean isEmpty() {
    return first == Double.POSITIVE_INFINITY;
  }

  /** Whether the kind is missing from all of the stream or from a stretch of it. */
  boolean isShort() {
    return isEmpty() ? missedAnywhere + missedBeforeFirst >= ENOUGH : from() <= to();
  }

  /** The stretch for a message, after a space; null if it is all of the stream. */
  @Nullable String stretch() {
    if (isEmpty()) {
      return null;
    } else if (from() == Double.NEGATIVE_INFINITY && to() < Double.POSITIVE_INFINITY) {
      return " before " + seconds(to());
    } else if (from() > Double.NEGATIVE_INFINITY && to() == Double.POSITIVE_INFINITY) {
      return " after " + seconds(from());
    }
    return Double.isInfinite(from())
        ? " for parts of the match"
        : " for a time between " + seconds(from()) + " and " + seconds(to());
  }

  Damage damage(EventCategory category, String reason) {
    return isEmpty()
        ? Damage.throughout(category, reason)
        : Damage.during(category, from(), to(), reason);
  }

  private double from() {
    return missedBeforeFirst >= ENOUGH
        ? Double.NEGATIVE_INFINITY
        : Math.min(silentFrom, missedSinceLast >= ENOUGH ? last : silentFrom);
  }

  private double to() {
    return missedSinceLast >= ENOUGH
        ? Double.POSITIVE_INFINITY
        : Math.max(silentTo, missedBeforeFirst >= ENOUGH ? first : silentTo);
  }

  private static String seconds(double time) {
    return Math.round(time * 10) / 10.0 + " s";
  }
}
