package gastrace.testdata.engine;

import gastrace.testdata.scenario.EngineVersion;

/** A change to an attribute, for one stack. */
public record Modifier(AttributeDef attribute, Op op, float magnitude) {
  /** The operations that every version has. */
  public enum Op {
    ADD("AddBase", "Additive"),
    MULTIPLY("MultiplyAdditive", "Multiplicitive"),
    DIVIDE("DivideAdditive", "Division"),
    OVERRIDE("Override", "Override");

    private final String name;
    private final String oldName;

    Op(String name, String oldName) {
      this.name = name;
      this.oldName = oldName;
    }

    public String nameIn(EngineVersion version) {
      return version.atLeast(EngineVersion.V5_5) ? name : oldName;
    }
  }

  float stacked(int stacks) {
    return switch (op) {
      case ADD -> magnitude * stacks;
      case MULTIPLY, DIVIDE -> (magnitude - 1) * stacks + 1;
      case OVERRIDE -> magnitude;
    };
  }

  float executeOn(float base) {
    return switch (op) {
      case ADD -> base + magnitude;
      case MULTIPLY -> base * magnitude;
      case DIVIDE -> Math.abs(magnitude) <= 1e-8f ? base : base / magnitude;
      case OVERRIDE -> magnitude;
    };
  }
}
