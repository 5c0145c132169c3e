package gastrace.testdata.scenario;

/** How a match is written. Files are named {@code server}, {@code client-1} and so on. */
public enum Form {
  /** Every event of the capture format, but for the origin and key of a played cue. */
  CAPTURE,
  /** As {@link #CAPTURE}, with the origin and key of each played cue. */
  CAPTURE_WITH_CUE_KEYS,
  /** Only what the engine's public hooks give a recorder plugin, in their order. */
  RECORDER,
  /** One verbose engine log for each process. */
  LOGS,
  /** One log, {@code editor.log}, from a process that runs every world. */
  EDITOR_LOG;

  /** In the editor's one process nobody joins, leaves or times out. */
  public void requireRoomFor(Scenario scenario) {
    if (this == EDITOR_LOG && scenario.extras().stream().anyMatch(Extra::needsSeparateProcesses)) {
      throw new IllegalArgumentException(
          "an editor log can have no disconnects, late joins or travel");
    }
  }
}
