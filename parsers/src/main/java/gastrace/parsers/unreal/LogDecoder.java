package gastrace.parsers.unreal;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.parsers.event.Damage;
import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.Decoder;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.FrameRate;
import gastrace.parsers.event.Side;
import gastrace.parsers.event.Stall;
import gastrace.parsers.event.Tally;
import gastrace.parsers.input.ByteCache;
import gastrace.parsers.input.LineShape;
import gastrace.parsers.input.SortedLines;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the engine log of one process, or of one play session in the editor. */
public final class LogDecoder implements Decoder {
  /** How many messages are read before the side is decided. */
  private static final int LOOK_AHEAD = 2000;

  private static final int MAX_FRAME = 8192;

  /** A log without ability lines is held to its end, and may have a correction in every frame. */
  private static final int MAX_HELD = 50_000;

  private static final double TICK_SECONDS = 0.5;

  /** The frame counter is printed modulo this. */
  private static final int FRAME_PERIOD = 1000;

  /** A frame's messages, a stall that ends at its line, or the incident on that line. */
  private record Frame(
      LogClock.Stamp stamp, List<LogMessage> messages, @Nullable Fact aside, long line) {}

  /** How a line of the ability system was read. */
  private record Reading(
      Category category, Verbosity verbosity, Wording wording, LogMessage message) {}

  /** By a line's text after its time. Most lines without a key or a handle come many times. */
  private static final ByteCache<Reading> RECURRING = new ByteCache<>(11);

  private final DecodeOptions options;
  private final Tally tally;
  private final LinePrefix prefix = new LinePrefix();
  private final MessageReader reader = new MessageReader();
  private final LogBoundaries boundaries = new LogBoundaries();
  private final FrameCutter cutter = new FrameCutter();
  private final AbilityClasses classes = new AbilityClasses();
  private final FrameRate frameRate = new FrameRate(FRAME_PERIOD);
  private final LogClock clock = new LogClock();
  private final SortedLines sorted = new SortedLines(5);
  private final KeyOrder keyOrder = new KeyOrder();
  private final LogProfile profile;
  private final LogStreams streams;
  private final UnknownLines unknown;
  private final List<Frame> held = new ArrayList<>();
  private List<LogMessage> messages = new ArrayList<>();
  private int lookAheadLeft = LOOK_AHEAD;
  private LogClock.Stamp frameStamp = LogClock.Stamp.NONE;
  private double emittedTime;
  private long lastLine;
  private long flushedLine;
  private boolean playing;
  private @Nullable String effectWithCues;

  public LogDecoder(DecodeOptions options, Consumer<Event> out) {
    this.options = options;
    this.tally = new Tally(options.path(), false);
    if (options.fileContext().notice() != null) {
      tally.notice(options.fileContext().notice());
    }
    this.profile = new LogProfile(options);
    this.streams = new LogStreams(options, profile, tally, out);
    this.unknown = new UnknownLines(tally, this::add);
  }

  @Override
  public void line(byte[] bytes, int start, int end, long number) {
    tally.countLine();
    lastLine = number;
    int label = prefix.skim(bytes, start, end);
    boolean mayMatter = label < 0 || !OtherCategory.isAt(bytes, label, end);
    Reading earlier = mayMatter && label >= 0 ? RECURRING.find(bytes, label, end) : null;
    if (earlier != null) {
      prefix.assume(earlier.category(), earlier.verbosity());
    } else if (mayMatter) {
      prefix.parse(bytes, start, end);
    }
    if (prefix.hasTime()) {
      advanceClock();
    }
    Category category = prefix.category();
    if (prefix.hasTime() || category.compareTo(Category.OTHER) < 0) {
      tally.sawKnownFormat();
    }
    if (unknown.awaitsRest(number) && !prefix.hasTime() && !category.isAbilitySystem()) {
      unknown.readRest(new String(bytes, start, end - start, UTF_8));
    }
    if (category == Category.OTHER && prefix.role() == null) {
      if (!options.presorted() && boundaries.beginsProcess(prefix)) {
        options.meetOtherProcess();
      }
    } else if (earlier != null) {
      take(earlier.message().copyAt(number), earlier.wording(), Landmark.NONE, bytes, start, end);
    } else {
      read(bytes, start, label, end);
    }
  }

  /** {@code label} is where the text after a stock time starts, or -1. */
  private void read(byte[] bytes, int start, int label, int end) {
    Landmark landmark = Landmark.of(prefix);
    Category category = prefix.category();
    LogMessage message =
        category.isAbilitySystem() || landmark == Landmark.ENSURE
            ? reader.read(prefix, lastLine)
            : null;
    if (message == null) {
      takeUnread(landmark, bytes, start, end);
      return;
    } else if (label >= 0 && message.mayRecur() && landmark == Landmark.NONE) {
      RECURRING.put(
          bytes,
          label,
          end,
          new Reading(category, prefix.verbosity(), reader.wording(), message.copyAt(0)));
    }
    take(message, reader.wording(), landmark, bytes, start, end);
  }

  private void take(
      LogMessage message, Wording wording, Landmark landmark, byte[] bytes, int start, int end) {
    noteProcess(landmark, message, bytes, start, end);
    if (!message.kind.isIgnored()) {
      tally.countUnderstood();
    }
    playing |= message.hasClientKey();
    profile.note(message, wording, prefix);
    double printed = prefix.hasTime() ? prefix.time() : Double.NaN;
    sorted.add(printed, bytes, start, end);
    keyOrder.add(message, printed);
    add(message);
  }

  private void takeUnread(Landmark landmark, byte[] bytes, int start, int end) {
    noteProcess(landmark, null, bytes, start, end);
    if (prefix.category().isAbilitySystem()) {
      unknown.read(prefix, lastLine, playing);
    } else {
      incident(IncidentLines.read(prefix, landmark));
      if (landmark != Landmark.NONE) {
        pass(landmark, lastLine);
      }
    }
  }

  private void noteProcess(
      Landmark landmark, @Nullable LogMessage message, byte[] bytes, int start, int end) {
    Category category = prefix.category();
    if (!options.presorted()
        && (prefix.role() != null
            || category == Category.GAS_TRACE
            || (category == Category.NONE && LineShape.isEventLine(bytes, start, end))
            || boundaries.before(prefix, landmark, message) != LogBoundaries.Boundary.NONE)) {
      options.meetOtherProcess();
    }
    if (prefix.role() != null) {
      profile.noteRole(prefix.role());
    }
  }

  private void advanceClock() {
    boolean first = !clock.isRunning();
    clock.read(prefix);
    if (first) {
      streams.startClock(prefix.wallClock() ? clock.origin() : Double.NaN);
    }
    if (cutter.startsFrame(prefix)) {
      endFrame();
      frameStamp = clock.stamp();
      double now = clock.now();
      double hitch = prefix.frame() < 0 ? 0 : frameRate.hitchBefore(now, prefix.frame());
      if (hitch > 0) {
        stall(new Fact.Stalled(Stall.Kind.HITCH, hitch));
      }
      if (lookAheadLeft <= 0 && Math.abs(now - emittedTime) >= TICK_SECONDS) {
        emittedTime = now;
        streams.tick(lastLine, now);
      }
    }
  }

  /** A stall before the first ability line, as while the engine starts, holds nothing up. */
  private void stall(Fact.Stalled stall) {
    if (lookAheadLeft < LOOK_AHEAD) {
      held.add(new Frame(frameStamp, new ArrayList<>(0), stall, lastLine));
      if (lookAheadLeft <= 0) {
        passHeld();
      }
    }
  }

  private void incident(Fact.@Nullable Incident incident) {
    if (incident == null || !clock.isRunning()) {
      return;
    } else if (held.size() >= MAX_HELD) {
      tally.notice(
          "it has so many movement corrections that the later ones are not named near findings");
      return;
    }
    held.add(new Frame(clock.stamp(), new ArrayList<>(0), incident, lastLine));
  }

  private void pass(Landmark landmark, long number) {
    profile.note(landmark, prefix);
    if (landmark == Landmark.TIMEOUT) {
      stall(new Fact.Stalled(Stall.Kind.DISCONNECT, Double.NaN));
    }
    if (landmark == Landmark.TRAVEL
        || landmark == Landmark.SESSION_END
        || landmark == Landmark.DISCONNECT) {
      LogMessage travel = new LogMessage(MessageKind.TRAVEL, number);
      travel.side = landmark == Landmark.DISCONNECT ? Side.CLIENT : null;
      add(travel);
    }
  }

  private void add(LogMessage message) {
    if (message.kind == MessageKind.CUE_INVOKED) {
      effectWithCues = message.effect;
      return;
    } else if (message.kind == MessageKind.EXECUTED) {
      message.invokesCues = effectWithCues != null && effectWithCues.equals(message.effect);
    }
    if (message.kind.isIgnored()
        || (message.warning != null && WarningText.isAboutPreview(message.warning.text()))
        || (options.fileContext().captured() && message.kind != MessageKind.WARNING)) {
      return;
    }
    if (messages.size() == MAX_FRAME || (!clock.isRunning() && cutter.startsFrame(message))) {
      endFrame();
    }
    if (message.line == lastLine) {
      message.stamp = prefix.stamp();
    }
    classes.learn(message);
    messages.add(message);
    if (lookAheadLeft > 0) {
      lookAheadLeft--;
    }
  }

  private void endFrame() {
    if (!messages.isEmpty()) {
      held.add(new Frame(frameStamp, messages, null, lastLine));
      messages = new ArrayList<>();
    }
    if (lookAheadLeft <= 0 && !held.isEmpty()) {
      passHeld();
    }
  }

  private void passHeld() {
    for (Frame frame : held) {
      if (frame.aside() instanceof Fact.Stalled stall) {
        streams.stall(frame.line(), clock.timeOf(frame.stamp()), stall);
      } else if (frame.aside() instanceof Fact.Incident incident) {
        streams.incident(frame.line(), clock.timeOf(frame.stamp()), incident);
      } else {
        classes.name(frame.messages());
        streams.frame(clock.timeOf(frame.stamp()), frame.messages());
      }
    }
    held.clear();
    emittedTime = clock.timeOf(frameStamp);
  }

  @Override
  public void stopLookingAhead() {
    if (lookAheadLeft > 0
        && lookAheadLeft < LOOK_AHEAD
        && !held.isEmpty()
        && profile.knowsSides()) {
      lookAheadLeft = 0;
      passHeld();
      streams.tick(lastLine, emittedTime);
    }
  }

  @Override
  public void discard() {
    Predicate<LogMessage> told = message -> message.kind != MessageKind.WARNING;
    held.forEach(frame -> frame.messages().removeIf(told));
    messages.removeIf(told);
  }

  @Override
  public void flush() {
    // A client's menu world looks like a server until the client joins one.
    if (flushedLine != lastLine
        && (lookAheadLeft <= 0 || (lookAheadLeft < LOOK_AHEAD && profile.knowsSides()))) {
      flushedLine = lastLine;
      passAll();
    }
  }

  private void passAll() {
    lookAheadLeft = 0;
    endFrame();
    streams.tick(lastLine, clock.now());
  }

  @Override
  public void finish() {
    passAll();
    streams.end(lastLine, clock.now());
    profile.describe(tally);
    tally.fault(sorted.fault());
    tally.fault(keyOrder.fault());
    if (Damage.isDisorder(sorted.stepsBack(), tally.lines())) {
      tally.fault("its clock keeps falling back, so its lines are out of order");
    }
  }

  @Override
  public Tally shownSoFar() {
    Tally shown = new Tally(options.path(), false);
    profile.describe(shown);
    return shown;
  }

  @Override
  public Tally tally() {
    return tally;
  }
}
