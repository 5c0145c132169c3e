package gastrace.testdata.engine;

/** An attribute's declaration. The game clamps its values to {@code min} and {@code max}. */
public record AttributeDef(
    String name, float initial, float min, float max, Replication replication) {
  /** How the attribute set replicates it. */
  public enum Replication {
    WITH_MACRO,
    WITHOUT_MACRO,
    /** A bare float, whose base a client must work out from its value. */
    PLAIN_FLOAT,
    /** The same without REPNOTIFY_Always, so an equal value is not notified. */
    PLAIN_FLOAT_ON_CHANGE,
    NONE
  }

  public static AttributeDef clamped(String name, float initial, float max) {
    return new AttributeDef(name, initial, 0, max, Replication.WITH_MACRO);
  }

  public static AttributeDef unbounded(String name, float initial, Replication replication) {
    return new AttributeDef(name, initial, -Float.MAX_VALUE, Float.MAX_VALUE, replication);
  }

  public boolean isPlainFloat() {
    return replication == Replication.PLAIN_FLOAT
        || replication == Replication.PLAIN_FLOAT_ON_CHANGE;
  }

  float clamp(float value) {
    return Math.max(min, Math.min(max, value));
  }
}
