package gastrace.testdata.scenario;

import java.util.Map;

/** What a game's abilities are written in, which decides what the engine calls their objects. */
public enum AbilityNames {
  /** {@code Default__GA_Dash_C} and {@code GA_Dash_C_0}. */
  BLUEPRINT,
  /** {@code Default__MyDash} and {@code MyDash_0}, as in an editor binary. */
  CPP,
  /** {@code Default__MyDash} and {@code MyDash_2147482344}, with another number in each process. */
  CPP_PACKAGED;

  private static final String BLUEPRINT_PREFIX = "GA_";

  /** Classes that end in a number. Some differ from another class in nothing else. */
  private static final Map<String, String> NUMBERED =
      Map.of(
          "GA_Burst", "MyFire_2",
          "GA_Opener", "MyCombo_1",
          "GA_Finisher", "MyCombo_2",
          "GA_Riposte", "MyLunge_2",
          "GA_Overcharge", "MyOvercharge_10",
          "GA_Block", "MyBlock2");

  /** The name for a Blueprint ability's twin. Any other name, such as an effect's, is kept. */
  public String of(String name) {
    return this == BLUEPRINT || !name.startsWith(BLUEPRINT_PREFIX)
        ? name
        : NUMBERED.getOrDefault(name, "My" + name.substring(BLUEPRINT_PREFIX.length()));
  }
}
