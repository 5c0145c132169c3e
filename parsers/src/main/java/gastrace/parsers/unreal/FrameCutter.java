package gastrace.parsers.unreal;

/**
 * Decides where one frame's lines end, from the frame counter, else the time, else their content.
 */
final class FrameCutter {
  /** The counter is printed modulo 1000, so an equal one after this long is another frame. */
  private static final double LONGEST_FRAME = 2;

  /** Without a counter: one frame's lines are stamped within this of each other. */
  private static final double WITHIN_FRAME = 0.004;

  private int counter = -1;
  private double time = Double.NaN;
  private int key;
  private boolean closed;

  /** Whether a timed line belongs to a later frame than the timed line before it. */
  boolean startsFrame(LinePrefix line) {
    double elapsed = Math.abs(line.time() - time);
    boolean starts =
        line.frame() != counter || elapsed > (counter < 0 ? WITHIN_FRAME : LONGEST_FRAME);
    counter = line.frame();
    time = line.time();
    return starts;
  }

  /** For a log without times: whether a message cannot belong to the window before it. */
  boolean startsFrame(LogMessage message) {
    boolean sameKey = message.key == key;
    boolean opens = message.kind == MessageKind.SENT || message.kind == MessageKind.TRY_CALLED;
    boolean closes =
        switch (message.kind) {
          case ACTIVATED, ACCEPTED, REJECTED, WINDOW_CLOSED, BATCH_SENT -> true;
          default -> false;
        };
    boolean starts = opens ? message.base == 0 && !sameKey : closed && !closes;
    if (opens || closes) {
      key = message.key;
    }
    closed = (closes && message.base == 0) || (closed && opens && sameKey);
    return starts;
  }
}
