package gastrace.parsers.event;

/**
 * One modifier of an effect, or one entry in a snapshot of an aggregator.
 *
 * @param handle in a snapshot, the effect that it came from, or {@link Fact#NO_HANDLE}
 */
public record Modifier(
    String attribute,
    ModOp op,
    float magnitude,
    int channel,
    boolean qualifies,
    long handle,
    boolean predicted) {

  public static Modifier of(String attribute, ModOp op, float magnitude) {
    return new Modifier(attribute, op, magnitude, 0, true, Fact.NO_HANDLE, false);
  }
}
