package gastrace.rules.engine;

import java.math.BigDecimal;

/** How findings write numbers. */
public final class Words {
  private Words() {}

  /** As short as it can be without losing the float: 85, 0.5. */
  public static String value(float value) {
    return Float.isFinite(value)
        ? new BigDecimal(Float.toString(value)).stripTrailingZeros().toPlainString()
        : Float.toString(value);
  }

  /** 133 ms, 4.5 s. */
  public static String duration(double seconds) {
    long tenths = Math.round(seconds * 10);
    return Math.abs(seconds) < 1
        ? Math.round(seconds * 1000) + " ms"
        : tenths / 10 + "." + Math.abs(tenths % 10) + " s";
  }

  /** 1 key, 2 keys. */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** 3 of 40 (8%). */
  public static String share(long part, long whole) {
    return part + " of " + whole + " (" + Math.round(100.0 * part / whole) + "%)";
  }
}
