package gastrace.parsers.unreal;

import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.Side;
import org.jspecify.annotations.Nullable;

/** Finds where one process's log, or one play session, gives way to the next in the same file. */
public final class LogBoundaries {
  /** A mixed log never has this many lines in a row that only one side prints, from its start. */
  private static final int ONE_SIDED_RUN = 12;

  private static final int NET_LINE_WEIGHT = 6;

  /** What a line begins. */
  public enum Boundary {
    NONE,
    SESSION,
    PROCESS
  }

  private final MessageReader reader = new MessageReader();
  private boolean anyLine;
  private boolean anyTimedLine;
  private boolean editor;
  private boolean sessionEnded;
  private boolean sawFirstWorld;
  private int serverLines;
  private int clientLines;
  private @Nullable EngineVersion engine;

  /** For a caller that does not read the message itself. */
  public Boundary before(LinePrefix line) {
    LogMessage message =
        line.category().isAbilitySystem()
            ? reader.read(line.message(), line.messageStart(), line.messageEnd(), 0)
            : null;
    return before(line, Landmark.of(line), message);
  }

  Boundary before(LinePrefix line, Landmark landmark, @Nullable LogMessage message) {
    Side side =
        message != null
            ? message.provenSide()
            : landmark == Landmark.SERVING
                ? Side.SERVER
                : landmark == Landmark.JOINING ? Side.CLIENT : null;
    Boundary boundary = Boundary.NONE;
    if ((line.opensLog() && anyLine)
        || (landmark == Landmark.VERSION
            && (engine != null || (anyTimedLine && serverLines + clientLines > 0)))
        || changesSide(side)) {
      restart();
      boundary = Boundary.PROCESS;
    }
    if (landmark == Landmark.VERSION) {
      engine = LogProfile.versionIn(line);
    } else if (landmark == Landmark.SESSION_END) {
      sessionEnded = editor;
    } else if (landmark == Landmark.SESSION_START && startsAnotherSession(line)) {
      boundary = Boundary.SESSION;
    }
    int weight = message == null ? NET_LINE_WEIGHT : 1;
    serverLines = Math.min(ONE_SIDED_RUN, serverLines + (side == Side.SERVER ? weight : 0));
    clientLines = Math.min(ONE_SIDED_RUN, clientLines + (side == Side.CLIENT ? weight : 0));
    anyLine |= line.opensLog() || line.category() != Category.NONE;
    anyTimedLine |= line.hasTime();
    return boundary;
  }

  private boolean changesSide(@Nullable Side side) {
    if (editor || side == null) {
      return false;
    }
    return side == Side.CLIENT
        ? clientLines == 0 && serverLines == ONE_SIDED_RUN
        : serverLines == 0 && clientLines == ONE_SIDED_RUN;
  }

  /** Each world of a session prints the mark, the first with index 0. */
  private boolean startsAnotherSession(LinePrefix line) {
    boolean firstWorld = line.messageText().contains("UEDPIE_0_");
    boolean another = sessionEnded || (firstWorld && sawFirstWorld);
    sawFirstWorld = firstWorld || (sawFirstWorld && !another);
    sessionEnded = false;
    editor = true;
    return another;
  }

  /** Forgets the process so far. */
  public void restart() {
    anyLine = false;
    anyTimedLine = false;
    editor = false;
    sessionEnded = false;
    sawFirstWorld = false;
    serverLines = 0;
    clientLines = 0;
    engine = null;
  }

  public @Nullable EngineVersion engine() {
    return engine;
  }

  /** The one side that the process has shown so far. */
  public @Nullable Side side() {
    return editor || (serverLines > 0) == (clientLines > 0)
        ? null
        : serverLines > 0 ? Side.SERVER : Side.CLIENT;
  }
}
