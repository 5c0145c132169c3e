package gastrace.parsers.unreal;

/** The engine's log levels, most severe first. */
public enum Verbosity {
  FATAL("Fatal"),
  ERROR("Error"),
  WARNING("Warning"),
  DISPLAY("Display"),
  /** The level of a line that names none. */
  LOG("Log"),
  VERBOSE("Verbose"),
  VERY_VERBOSE("VeryVerbose");

  private final String logName;

  Verbosity(String logName) {
    this.logName = logName;
  }

  boolean isWarningOrWorse() {
    return compareTo(WARNING) <= 0;
  }

  /** As the engine spells it. */
  public String logName() {
    return logName;
  }
}
