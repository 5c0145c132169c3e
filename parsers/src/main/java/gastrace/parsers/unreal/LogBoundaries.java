package gastrace.parsers.unreal;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.KeyCounter;
import gastrace.parsers.event.Side;
import org.jspecify.annotations.Nullable;

/** Finds where one process's log, or one play session, gives way to the next in the same file. */
public final class LogBoundaries {
  /** A mixed log never has this many lines in a row that only one side prints, from its start. */
  private static final int ONE_SIDED_RUN = 12;

  private static final int NET_LINE_WEIGHT = 6;

  /** In a mixed log, the other side shows a key within this long. */
  private static final double ANSWER_SECONDS = 3;

  static final String FIRST_WORLD = "UEDPIE_0_";
  private static final int NEAR_FRAMES = 30;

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
  private double time = Double.NaN;
  private int frame;
  private double firstKeyTime = Double.NaN;
  private int activationKey;
  private double activationTime = Double.NaN;
  private @Nullable String clue;
  private @Nullable EngineVersion engine;

  /** For a caller that does not read the message itself. */
  public Boundary before(LinePrefix line) {
    LogMessage message = line.category().isAbilitySystem() ? reader.read(line, 0) : null;
    return before(line, Landmark.of(line), message);
  }

  /** For a line of {@link Category#OTHER}, which has nothing but its time to tell. */
  boolean beginsProcess(LinePrefix line) {
    if (anyLine && line.time() == time && line.frame() == frame) {
      clue = null;
      return false;
    }
    return before(line, Landmark.NONE, null) != Boundary.NONE;
  }

  Boundary before(LinePrefix line, Landmark landmark, @Nullable LogMessage message) {
    Side side =
        message != null
            ? message.provenSide()
            : landmark == Landmark.SERVING
                ? Side.SERVER
                : landmark == Landmark.JOINING ? Side.CLIENT : null;
    Boundary boundary = Boundary.NONE;
    boolean opens =
        (line.opensLog() && anyLine)
            || (landmark == Landmark.VERSION
                && (engine != null || (anyTimedLine && serverLines + clientLines > 0)));
    clue = opens || editor ? null : clueIn(line, side, message);
    if (opens || clue != null) {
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
    if (line.hasTime()) {
      time = line.time();
      frame = line.frame();
      if (Double.isNaN(firstKeyTime) && side != null && message != null && message.hasClientKey()) {
        firstKeyTime = time;
      }
    }
    if (isActivation(message)) {
      activationKey = requireNonNull(message).key;
      activationTime = line.time();
    }
    return boundary;
  }

  private @Nullable String clueIn(
      LinePrefix line, @Nullable Side side, @Nullable LogMessage message) {
    if (side != null && changesSide(line, side)) {
      return "the " + side.label() + "'s lines begin there, after the other side's alone";
    } else if (engine != null) {
      // Whoever kept this log's header will have kept the next one's, and clocks do get set.
      return null;
    } else if (fallsBack(line)) {
      return "the clock falls back there";
    }
    boolean restartsKeys =
        isActivation(message)
            && serverLines == 0
            && line.time() - activationTime > ANSWER_SECONDS
            && requireNonNull(message).key == 1
            && KeyCounter.distance(activationKey, 1) <= 0;
    return restartsKeys ? "the prediction keys start again there" : null;
  }

  /** When a clock is set back, the frame counter goes on as before. */
  private boolean fallsBack(LinePrefix line) {
    double step = line.time() - time;
    return step < -LogClock.DISORDER
        && !LogClock.isDaylightSaving(step)
        && (frame < 0 || Math.floorMod(line.frame() - frame, 1000) > NEAR_FRAMES);
  }

  private static boolean isActivation(@Nullable LogMessage message) {
    return message != null
        && message.kind == MessageKind.SENT
        && message.hasClientKey()
        && message.base == 0
        && (message.text == null || message.text.startsWith("ServerTryActivate"));
  }

  private boolean changesSide(LinePrefix line, Side side) {
    int own = side == Side.CLIENT ? clientLines : serverLines;
    int other = side == Side.CLIENT ? serverLines : clientLines;
    return own == 0
        && ((other == ONE_SIDED_RUN && !runsOn(line))
            || line.time() - firstKeyTime > ANSWER_SECONDS);
  }

  /** Two processes hardly ever agree on both the time and the frame counter. */
  private boolean runsOn(LinePrefix line) {
    double step = line.time() - time;
    return step >= 0
        && step < 1
        && frame >= 0
        && Math.floorMod(line.frame() - frame, 1000) <= NEAR_FRAMES;
  }

  /** Why the latest line was taken to begin another process, if nothing in it says so. */
  public @Nullable String clue() {
    return clue;
  }

  /** Each world of a session prints the mark, the first with index 0. */
  private boolean startsAnotherSession(LinePrefix line) {
    boolean firstWorld = line.messageText().contains(FIRST_WORLD);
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
    time = Double.NaN;
    firstKeyTime = Double.NaN;
    activationTime = Double.NaN;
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
