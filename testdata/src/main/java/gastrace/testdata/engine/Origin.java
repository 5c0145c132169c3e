package gastrace.testdata.engine;

/** Why a machine has an effect, or plays a cue. */
public enum Origin {
  PREDICTED,
  REPLICATED,
  AUTHORITY
}
