package gastrace.parsers.event;

import org.jspecify.annotations.Nullable;

/**
 * How a decoder is to read one process's lines.
 *
 * @param name the stream's name, unless the input gives one
 * @param process unique among the readings of one run
 * @param session which play session of an editor log the lines are
 * @param side the side that the user gave
 * @param engine the version that the user gave
 * @param fileContext what the rest of the file says
 */
public record DecodeOptions(
    String path,
    String name,
    String process,
    int session,
    @Nullable Side side,
    @Nullable EngineVersion engine,
    FileContext fileContext) {

  /**
   * What sorting a file into its processes found out.
   *
   * @param sorted whether the lines are known to be one process's. If not, a decoder that meets a
   *     second throws {@link SeveralProcesses}
   * @param captured whether a capture inside this log tells the same story better
   * @param notice why the lines were taken for another process's, if no header says so
   */
  public record FileContext(
      boolean sorted,
      @Nullable Side side,
      @Nullable EngineVersion engine,
      boolean captured,
      @Nullable String notice) {
    public static final FileContext UNSORTED = new FileContext(false, null, null, false, null);
  }

  /** Says that a file must be sorted into its processes and read again. */
  public static final class SeveralProcesses extends RuntimeException {
    private static final long serialVersionUID = 1L;

    SeveralProcesses(String path) {
      super(path, null, false, false);
    }

    public String path() {
      return String.valueOf(getMessage());
    }
  }

  public boolean presorted() {
    return fileContext.sorted();
  }

  /** Called at a line that belongs to another process. */
  public void meetOtherProcess() {
    if (!presorted()) {
      throw new SeveralProcesses(path);
    }
  }
}
