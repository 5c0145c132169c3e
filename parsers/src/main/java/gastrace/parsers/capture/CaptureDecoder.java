package gastrace.parsers.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.Decoder;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.FrameRate;
import gastrace.parsers.event.Side;
import gastrace.parsers.event.Stall;
import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.event.Tally;
import gastrace.parsers.event.TraceStream;
import gastrace.parsers.input.ByteCache;
import gastrace.parsers.input.InputException;
import gastrace.parsers.input.LineShape;
import gastrace.parsers.input.SortedLines;
import gastrace.parsers.unreal.Category;
import gastrace.parsers.unreal.CopiedWarnings;
import gastrace.parsers.unreal.LinePrefix;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the capture lines of one process. */
public final class CaptureDecoder implements Decoder {
  /** The kinds whose absence a rule may take as evidence. */
  private static final List<String> TELLING_KINDS =
      List.of("effect.removed", "key.caught_up", "key.rejected", "cue.sent");

  /** By a line's text after its time. Every client sees the same cues, tags and values. */
  private static final ByteCache<Event> RECURRING = new ByteCache<>(11);

  private final DecodeOptions options;
  private final Tally tally;
  private final Consumer<Event> out;
  private final CaptureLineReader lines = new CaptureLineReader();

  private final CaptureFacts facts = new CaptureFacts();
  private final CopiedWarnings warnings = new CopiedWarnings();
  private final CaptureRoutes routes = new CaptureRoutes();
  private final Map<String, Open> streams = new LinkedHashMap<>();
  private final SortedLines sorted = new SortedLines(8);
  private final FrameInference frames;
  private @Nullable String process;
  private @Nullable Open latest;
  private long lastLine;

  private static final class Open {
    final TraceStream stream;
    final FrameRate frameRate = new FrameRate(Long.MAX_VALUE);
    StreamHeader header = StreamHeader.UNDECLARED;
    double t = Double.NaN;
    long frame;
    boolean ended;

    Open(TraceStream stream) {
      this.stream = stream;
    }
  }

  public CaptureDecoder(DecodeOptions options, Consumer<Event> out) {
    this.options = options;
    this.tally = new Tally(options.path(), true);
    this.out = out;
    this.frames = new FrameInference(out);
  }

  @Override
  public void line(byte[] bytes, int start, int end, long number) {
    tally.countLine();
    lastLine = number;
    int rest = streams.size() == 1 ? lines.compact.afterTime(bytes, start, end) : -1;
    Event earlier = rest < 0 ? null : RECURRING.find(bytes, rest, end);
    if (earlier != null && latest != null) {
      advance(latest, lines.compact.time, lines.compact.frame, earlier.fact());
      pass(latest, earlier.again(latest.stream, number, latest.t, latest.frame, tally.lines()));
      sorted.add(latest.t, bytes, start, end);
    } else if (!LineShape.isBlank(bytes, start, end)) {
      read(bytes, start, rest, end);
    }
  }

  /** {@code rest} is where the text after the line's time starts, or -1. */
  private void read(byte[] bytes, int start, int rest, int end) {
    try {
      CaptureObject object = lines.read(bytes, start, end);
      Event event = decode(object, lastLine);
      // A writer may well list its actors and their first values by name.
      if (!object.isHeader() && !"actor".equals(object.ev) && !"initial".equals(object.cause)) {
        sorted.add(object.t, bytes, start, end);
        if (rest >= 0 && event != null && mayRecur(object, event.fact())) {
          RECURRING.put(bytes, rest, end, event);
        }
      }
    } catch (StreamConstraintsException e) {
      throw new InputException(
          options.path(), lastLine, "past a limit: " + CaptureJson.cause(e) + ")");
    } catch (JsonProcessingException e) {
      skip(bytes, start, end, "not valid JSON: " + CaptureJson.cause(e));
    } catch (IOException e) {
      skip(bytes, start, end, "not valid JSON text");
    } catch (MalformedEvent e) {
      skip(bytes, start, end, e.problem());
    }
  }

  /** Whether a line is likely to come again, and means the same in any stream. */
  private boolean mayRecur(CaptureObject object, Fact fact) {
    return (fact instanceof Fact.CuePlayed
            || fact instanceof Fact.Attribute
            || fact instanceof Fact.Tag
            || fact instanceof Fact.CueSent)
        && object.key <= 0
        && object.stream == null
        && object.side == null
        && lines.compact.hasRead(object);
  }

  private void skip(byte[] bytes, int start, int end, String cause) {
    LinePrefix prefix = new LinePrefix();
    prefix.parse(bytes, start, end);
    if (prefix.opensLog() || prefix.category() != Category.NONE) {
      options.meetOtherProcess();
    }
    tally.countMalformed(lastLine, cause);
    String text = new String(bytes, start, end - start, UTF_8);
    if (latest != null && mayBeMissed(text)) {
      frames.accept(
          Event.of(
              latest.stream,
              lastLine,
              latest.t,
              latest.frame,
              new Fact.Dropped(1, Fact.Gap.UNREADABLE)),
          false);
    }
  }

  /** Whether an unreadable line may be one whose absence a rule takes as evidence. */
  static boolean mayBeMissed(String line) {
    return TELLING_KINDS.stream().anyMatch(line::contains);
  }

  /** Gives the event that it passed on, if any. */
  private @Nullable Event decode(CaptureObject object, long number) {
    String ev = object.ev;
    if (ev == null) {
      throw new MalformedEvent("the object has no \"ev\"");
    }
    if (!options.presorted()
        && (process == null
            || object.stream != null
            || object.side != null
            || object.isHeader()
            || ev.equals("end"))) {
      String route = routes.route(object);
      if (process != null && !process.equals(route)) {
        options.meetOtherProcess();
      }
      process = route;
    }
    Open open = open(object, number);
    if (ev.equals("engine.warning") && !readWarning(object)) {
      tally.countUnderstood();
      return null;
    }
    Fact fact =
        object.isHeader() ? header(open, object, number) : facts.of(ev, object, open.stream.side());
    if (fact == null) {
      tally.countUnrecognised(number, true, () -> "unknown event \"" + ev + "\"");
      String meant = CaptureFacts.misspeltAs(ev);
      if (meant != null) {
        tally.fault("it has unknown events that are probably misspelt \"" + meant + "\" events");
      }
      return null;
    }
    if (object.fault != null) {
      throw object.fault;
    }
    advance(open, object.t, object.frame, fact);
    Set<String> inferred = object.inferred.isEmpty() ? Set.of() : new TreeSet<>(object.inferred);
    Event event =
        new Event(
            open.stream,
            number,
            open.t,
            open.frame,
            object.actor,
            object.source,
            object.key,
            object.serverKey,
            object.client,
            object.spec,
            inferred,
            fact,
            tally.lines(),
            Double.NaN);
    pass(open, event);
    return event;
  }

  /** Counts a line, and moves its stream's clock. */
  private void advance(Open open, double t, long frame, Fact fact) {
    tally.countUnderstood();
    if (!(fact instanceof Fact.Header)) {
      tally.countEvent();
      open.ended = fact instanceof Fact.End;
    }
    if (frame != CaptureObject.NO_FRAME) {
      if (t != open.t) {
        findHitch(open, t, frame, fact);
      }
      open.frame = frame;
    } else if (!(fact instanceof Fact.Header) && t != open.t) {
      open.frame++;
    }
    open.t = Double.isNaN(t) ? open.t : t;
  }

  private void pass(Open open, Event event) {
    frames.accept(event, open.stream.isClient() && !open.header.fromLog() && !open.ended);
  }

  /** A converted log numbers its frames itself, and states its hitches. */
  private void findHitch(Open open, double t, long frame, Fact fact) {
    if (Double.isNaN(t) || open.header.fromLog()) {
      return;
    }
    double hitch = open.frameRate.hitchBefore(t, frame);
    if (hitch > 0 && !(fact instanceof Fact.Stalled)) {
      frames.accept(
          Event.of(open.stream, lastLine, t, frame, new Fact.Stalled(Stall.Kind.HITCH, hitch)),
          false);
    }
  }

  /** False if the line only copies a message that reports no fault. */
  private boolean readWarning(CaptureObject object) {
    if (object.name != null) {
      object.warning = warnings.named(object.name, object.text == null ? "" : object.text);
    } else if (object.text != null) {
      CopiedWarnings.Copied copied = warnings.unnamed(object.text);
      if (copied == null) {
        return false;
      }
      object.warning = copied.warning();
      if (object.key == Event.UNKNOWN) {
        object.key = copied.key();
        object.serverKey = copied.serverKey();
      }
    }
    return true;
  }

  private Fact header(Open open, CaptureObject object, long number) {
    open.header = CaptureHeaders.header(object, open.header, options, number);
    if (object.fault != null) {
      throw new InputException(options.path(), number, "bad header: " + object.fault.problem());
    }
    tally.sawEngine(open.header.engine());
    tally.compareEngines(
        options.engine(), object.engine == null ? null : EngineVersion.parse(object.engine));
    return new Fact.Header(open.header);
  }

  private Open open(CaptureObject object, long number) {
    String id = routes.streamOf(object);
    // Lines were sorted by process already, so one without a stream of its own has only one choice.
    Open open = streams.size() == 1 && object.stream == null ? latest : streams.get(id);
    if (open == null) {
      Side side = options.side() != null ? options.side() : CaptureHeaders.side(object.side);
      side = side != null ? side : options.fileContext().side();
      if (side == null) {
        // A newer format may have moved the field; say so first.
        CaptureHeaders.header(object, StreamHeader.UNDECLARED, options, number);
        throw new InputException(
            options.path(),
            number,
            "cannot tell whether this capture is a client's or a server's."
                + " Add a header line or \"side\", or give the file with --client or --server");
      }
      open =
          new Open(
              new TraceStream(
                  object.stream != null ? object.stream : options.name(), options.path(), side));
      streams.put(id, open);
      tally.sawSide(side);
      if (object.side != null && object.side.equals(side.other().label())) {
        tally.contradicts(side, side.other());
      }
      if (!object.isHeader()) {
        open.header =
            CaptureHeaders.header(new CaptureObject(), StreamHeader.UNDECLARED, options, number);
        frames.accept(
            Event.of(open.stream, number, object.t, 0, new Fact.Header(open.header)), false);
      }
    }
    latest = open;
    return open;
  }

  @Override
  public void flush() {
    frames.flush();
  }

  @Override
  public void finish() {
    tally.fault(sorted.fault());
    flush();
    for (Open open : streams.values()) {
      if (!open.ended) {
        out.accept(Event.of(open.stream, lastLine, open.t, open.frame, new Fact.End()));
      }
    }
  }

  @Override
  public Tally tally() {
    return tally;
  }
}
