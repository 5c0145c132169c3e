package gastrace.parsers.load;

import gastrace.parsers.capture.CaptureRoutes;
import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.Side;
import gastrace.parsers.input.InputException;
import gastrace.parsers.input.LineShape;
import gastrace.parsers.unreal.Category;
import gastrace.parsers.unreal.LinePrefix;
import gastrace.parsers.unreal.LogBoundaries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says which process each line of a file belongs to, for files that hold several. */
public final class ProcessSorter {
  private static final int MAX_PARTS = 2000;
  private static final int MAX_LEADING = 8;

  /** The lines of one process in one session, in one format. */
  public static final class Part {
    private final int index;
    private final int document;
    private final boolean capture;
    private final int session;
    private final @Nullable String role;
    private @Nullable Side side;
    private @Nullable EngineVersion engine;
    private boolean captured;
    private @Nullable String notice;

    private Part(int index, int document, boolean capture, int session, @Nullable String role) {
      this.index = index;
      this.document = document;
      this.capture = capture;
      this.session = session;
      this.role = role;
    }

    public boolean isCapture() {
      return capture;
    }

    /** Whether a capture inside this log tells the same story better. */
    public boolean isCaptured() {
      return captured;
    }

    /** Whether no more of its lines can come once another part has begun. */
    public boolean endsBefore(Part later) {
      return document < later.document || (role == null && session < later.session);
    }

    /** How to read it, given how the whole file was to be read. */
    public DecodeOptions options(DecodeOptions file) {
      String name = role != null ? file.name() + ":" + role.toLowerCase(Locale.ROOT) : file.name();
      return new DecodeOptions(
          file.path(),
          document > 1 ? name + "-" + document : name,
          file.process() + "." + index,
          session,
          file.side(),
          file.engine(),
          new DecodeOptions.FileContext(true, side, engine, captured, notice));
    }
  }

  /** Takes a line with its part. The bytes are valid only during the call. */
  @FunctionalInterface
  public interface Sink {
    void accept(Part part, byte[] bytes, int start, int end, long number);
  }

  private final String path;
  private final Sink sink;
  private final LinePrefix prefix = new LinePrefix();
  private final LogBoundaries boundaries = new LogBoundaries();
  private final Map<String, Part> parts = new HashMap<>();

  /** Lines of neither kind wait for what follows: before a capture, they are malformed. */
  private final List<Map.Entry<Long, byte[]>> leading = new ArrayList<>();

  private CaptureRoutes routes = new CaptureRoutes();
  private int document = 1;
  private int session = 1;
  private @Nullable Part log;
  private @Nullable Part latest;
  private boolean sawBanner;

  public ProcessSorter(String path, Sink sink) {
    this.path = path;
    this.sink = sink;
  }

  public void line(byte[] bytes, int start, int end, long number, boolean startsDocument) {
    if (startsDocument && latest != null) {
      boundaries.restart();
      nextDocument();
    }
    prefix.parse(bytes, start, end);
    boolean logLine =
        prefix.category() != Category.NONE || prefix.opensLog() || prefix.role() != null;
    if (prefix.category() == Category.GAS_TRACE
        && LineShape.isEventLine(prefix.message(), prefix.messageStart(), prefix.messageEnd())) {
      embedded(number);
    } else if (!logLine && LineShape.isEventLine(bytes, start, end)) {
      latest = capturePart(bytes, start, end, number);
      passLeading(latest);
      sink.accept(latest, bytes, start, end, number);
    } else if (!logLine && latest != null) {
      sink.accept(latest, bytes, start, end, number);
    } else if (!logLine && leading.size() < MAX_LEADING) {
      leading.add(Map.entry(number, Arrays.copyOfRange(bytes, start, end)));
    } else {
      latest = logPart(number);
      passLeading(latest);
      sink.accept(latest, bytes, start, end, number);
    }
  }

  private void passLeading(Part part) {
    leading.forEach(
        line -> sink.accept(part, line.getValue(), 0, line.getValue().length, line.getKey()));
    leading.clear();
  }

  /** Takes one object of a capture that is a single JSON document. */
  void object(byte[] json, long number) {
    sink.accept(capturePart(json, 0, json.length, number), json, 0, json.length, number);
  }

  private void embedded(long number) {
    Part part = capturePart(prefix.message(), prefix.messageStart(), prefix.messageEnd(), number);
    part.side = part.side != null ? part.side : boundaries.side();
    part.engine = boundaries.engine();
    if (log != null && !log.captured) {
      log.captured = prefix.messageText().contains("\"key");
    }
    sink.accept(part, prefix.message(), prefix.messageStart(), prefix.messageEnd(), number);
  }

  private Part capturePart(byte[] bytes, int start, int end, long number) {
    String route = routes.route(bytes, start, end);
    return part("capture " + route + " " + session, true, null, number);
  }

  private Part logPart(long number) {
    String role = prefix.role();
    if (role != null && prefix.category() != Category.NONE) {
      return part("role " + role, false, role, number);
    }
    if (role != null && sawBanner) {
      boundaries.restart();
      nextDocument();
    }
    sawBanner |= role != null;
    LogBoundaries.Boundary boundary = boundaries.before(prefix);
    if (boundary == LogBoundaries.Boundary.PROCESS) {
      nextDocument();
    } else if (boundary == LogBoundaries.Boundary.SESSION) {
      session++;
      log = null;
    }
    if (log == null) {
      log = part("log " + session, false, null, number);
      log.engine = boundaries.engine();
      log.notice =
          boundaries.clue() == null
              ? null
              : "from line "
                  + number
                  + " it was read as another process's log, because "
                  + boundaries.clue();
    }
    return log;
  }

  private void nextDocument() {
    document++;
    session = 1;
    routes = new CaptureRoutes();
    prefix.reset();
    log = null;
    latest = null;
    sawBanner = false;
  }

  private Part part(String id, boolean capture, @Nullable String role, long number) {
    if (parts.size() == MAX_PARTS) {
      throw new InputException(
          path,
          number,
          "past the limit of " + MAX_PARTS + " streams and play sessions in one file");
    }
    return parts.computeIfAbsent(
        document + " " + id,
        unused -> new Part(parts.size() + 1, document, capture, session, role));
  }
}
