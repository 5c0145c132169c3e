package gastrace.rules.engine;

import gastrace.parsers.event.Stall;
import gastrace.parsers.ledger.KeyLedger;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How findings write numbers and name keys. */
public final class Words {
  private Words() {}

  /** As short as it can be without losing the float: 85, 0.5. */
  public static String value(float value) {
    return Float.isFinite(value)
        ? new BigDecimal(Float.toString(value)).stripTrailingZeros().toPlainString()
        : Float.toString(value);
  }

  /** 10 too low, 0.5 too high; or just "wrong" for NaN. */
  public static String offBy(float error) {
    if (!Float.isFinite(error) || error == 0) {
      return "wrong";
    }
    // Subtracting floats leaves noise in the last digits.
    float size = (float) (Math.rint(Math.abs(error) * 1000.0) / 1000);
    return value(size > 0 ? size : Math.abs(error)) + (error < 0 ? " too low" : " too high");
  }

  /** 133 ms, 4.5 s. */
  public static String duration(double seconds) {
    long tenths = Math.round(seconds * 10);
    return Math.abs(seconds) < 1
        ? Math.round(seconds * 1000) + " ms"
        : tenths / 10 + "." + Math.abs(tenths % 10) + " s";
  }

  /** 1 key, 2 keys, 2 matches. */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : noun.endsWith("match") ? "es" : "s");
  }

  /** a, b and 3 more. */
  public static String some(Collection<String> names, int limit) {
    return names.stream().limit(limit).collect(Collectors.joining(", "))
        + (names.size() > limit ? " and " + (names.size() - limit) + " more" : "");
  }

  /** 3 of 40 (8%). */
  public static String share(long part, long whole) {
    return part + " of " + whole + " (" + Math.round(100.0 * part / whole) + "%)";
  }

  /** " under key 7", or nothing. */
  public static String under(@Nullable KeyLedger key) {
    return key == null ? "" : " under key " + key.number();
  }

  /** The ability that a key works for, if that is known. */
  public static @Nullable String ability(@Nullable KeyLedger key) {
    KeyLedger activation = key == null ? null : key.activation();
    return activation == null ? null : activation.ability();
  }

  /** The text after its lead-in, or nothing if there is no text. */
  public static String after(String leadIn, @Nullable String text) {
    return text == null || text.isEmpty() ? "" : leadIn + text;
  }

  /** Puts each value in place of a {@code %s}. String.format is far more code to warm up. */
  static String fill(String template, @Nullable Object[] values) {
    StringBuilder text = new StringBuilder();
    int from = 0;
    int filled = 0;
    for (int hole = template.indexOf("%s"); hole >= 0; hole = template.indexOf("%s", from)) {
      text.append(template, from, hole).append(values[filled++]);
      from = hole + 2;
    }
    return text.append(template, from, template.length()).toString();
  }

  /** client-1 froze for up to 6.0 s. */
  public static String stall(Stall stall) {
    String what =
        switch (stall.kind()) {
          case HITCH -> " froze for up to ";
          case LAG_SPIKE -> " had a lag spike of ";
          case DISCONNECT -> " heard nothing from the server in its last ";
        };
    return stall.end().stream().name() + what + duration(stall.seconds());
  }
}
