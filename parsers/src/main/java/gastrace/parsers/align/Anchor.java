package gastrace.parsers.align;

import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.event.ValueCause;
import org.jspecify.annotations.Nullable;

/**
 * Something that both sides report, by which their streams can be paired.
 *
 * @param signature equal on both sides
 * @param from on its own stream's clock, the earliest time at which the server can have done it
 * @param to the latest such time
 */
record Anchor(String signature, int spec, double from, double to, Strength strength) {

  enum Strength {
    /** The client heard an acceptance, which a verbose server must show. */
    ACCEPTED,
    /** The client heard a rejection, of which a server may print nothing. */
    REJECTED,
    /** Only roughly timed. */
    LOOSE
  }

  /**
   * Its say in the vote on the offset. A stall brings many loose anchors to the server at once, and
   * values recur, so no number of a weaker kind outvotes a stronger one.
   */
  long weight() {
    return strength != Strength.LOOSE ? 1L << 40 : isActivation() ? 1L << 20 : 1;
  }

  boolean isActivation() {
    return signature.startsWith("activation");
  }

  static String activation(@Nullable String ability, int key) {
    return "activation " + stem(ability) + " " + key;
  }

  /** Up to 5.4 a server prints no key with a rejection. */
  static String rejection(@Nullable String ability) {
    return "rejection " + stem(ability);
  }

  /** One side may have seen only an instance of the ability. */
  private static @Nullable String stem(@Nullable String ability) {
    return ability == null ? null : AssetNames.stem(ability);
  }

  /** Up to 5.3 a server prints a key only with a lasting effect. */
  static String key(int key) {
    return "key " + key;
  }

  /** For state that a capture's server sets and its clients receive; null for any other event. */
  static @Nullable String state(Event event) {
    boolean client = event.stream().isClient();
    if (event.actor() == null) {
      return null;
    } else if (event.fact() instanceof Fact.EffectApplied applied
        && applied.hasHandle()
        && (!client || applied.origin() == Origin.REPLICATED)) {
      return "effect " + event.actor() + " " + applied.effect();
    } else if (event.fact() instanceof Fact.Attribute value
        && (!client || value.cause() == ValueCause.REPLICATED)) {
      return "value "
          + event.actor()
          + " "
          + value.attribute()
          + " "
          + (value.base() == null ? value.current() : value.base());
    }
    return null;
  }
}
