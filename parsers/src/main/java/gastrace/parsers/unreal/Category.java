package gastrace.parsers.unreal;

/** The log categories that matter to the analysis. */
public enum Category {
  ABILITY_SYSTEM("LogAbilitySystem"),
  GAMEPLAY_EFFECTS("LogGameplayEffects"),
  PREDICTION_KEY("LogPredictionKey"),
  GAMEPLAY_CUES("LogGameplayCues"),
  GAS_TRACE("LogGasTrace"),
  INIT("LogInit"),
  NET("LogNet"),
  NET_PLAYER_MOVEMENT("LogNetPlayerMovement"),
  PLAY_LEVEL("LogPlayLevel"),
  LOAD("LogLoad"),
  WORLD("LogWorld"),
  HAL("LogHAL"),
  CONFIG("LogConfig"),
  OUTPUT_DEVICE("LogOutputDevice"),
  /** Any other category. */
  OTHER(""),
  /** A line without a category, such as the rest of a message of several lines. */
  NONE("");

  private final String logName;

  Category(String logName) {
    this.logName = logName;
  }

  /** As the engine prints it; empty for {@link #OTHER} and {@link #NONE}. */
  public String logName() {
    return logName;
  }

  public boolean isAbilitySystem() {
    return compareTo(GAMEPLAY_CUES) <= 0;
  }
}
