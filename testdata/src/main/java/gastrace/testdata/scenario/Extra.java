package gastrace.testdata.scenario;

/** Something of a real game that a plain match leaves out. None of them is a mistake. */
public enum Extra {
  /** Logs get the start-up lines and harmless lines that the switches turn on. Play is the same. */
  CHATTER,
  /** Abilities whose sync point or target data can reach the server before its task starts. */
  EARLY_SIGNALS
}
