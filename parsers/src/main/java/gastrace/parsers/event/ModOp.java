package gastrace.parsers.event;

import org.jspecify.annotations.Nullable;

/** How a modifier acts on an attribute. */
public enum ModOp {
  ADD_BASE("AddBase", "Additive", 0),
  MULTIPLY_ADDITIVE("MultiplyAdditive", "Multiplicitive", 1),
  DIVIDE_ADDITIVE("DivideAdditive", "Division", 1),
  OVERRIDE("Override", "Override", 0),
  // The engine gives it bias 0, so two stacks of 1.5 make 3.
  MULTIPLY_COMPOUND("MultiplyCompound", "MultiplyCompound", 0),
  ADD_FINAL("AddFinal", "AddFinal", 0);

  private static final ModOp[] ALL = values();

  private final String label;
  private final String oldLabel;
  private final float bias;

  ModOp(String label, String oldLabel, float bias) {
    this.label = label;
    this.oldLabel = oldLabel;
    this.bias = bias;
  }

  public static @Nullable ModOp named(String name) {
    for (ModOp op : ALL) {
      if (op.label.equals(name) || op.oldLabel.equals(name)) {
        return op;
      }
    }
    return null;
  }

  public String label() {
    return label;
  }

  /** The magnitude for a number of stacks. Even one stack rounds through the bias. */
  public float stacked(float magnitude, int stacks) {
    return this == OVERRIDE ? magnitude : ((magnitude - bias) * stacks) + bias;
  }
}
