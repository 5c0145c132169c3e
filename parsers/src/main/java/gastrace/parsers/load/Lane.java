package gastrace.parsers.load;

import gastrace.parsers.capture.CaptureDecoder;
import gastrace.parsers.event.Damage;
import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.Decoder;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.event.Tally;
import gastrace.parsers.input.LineReader;
import gastrace.parsers.input.NamePattern;
import gastrace.parsers.input.Source;
import gastrace.parsers.unreal.LogDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The part of an input that one process wrote in one play session. It can be read many times. */
public final class Lane {
  private final DecodeOptions options;
  private final boolean capture;
  private final Supplier<Lines> lines;
  private final Map<String, List<Damage>> damage = new HashMap<>();
  private Tally tally;
  private boolean wasRead;
  int input;
  List<NamePattern> context = List.of();
  @Nullable Lane printedIn;

  Lane(DecodeOptions options, boolean capture, Supplier<Lines> lines) {
    this.options = options;
    this.capture = capture;
    this.lines = lines;
    this.tally = new Tally(options.path(), capture);
  }

  /** Reads a source as it is, on the guess that one process wrote it. */
  static Lane direct(Source source, DecodeOptions options, boolean capture) {
    return new Lane(
        options,
        capture,
        () ->
            new Lines() {
              private final LineReader reader = new LineReader(source.open(), source.path());

              @Override
              public boolean feed(Decoder decoder) {
                if (!reader.next()) {
                  return false;
                } else if (reader.startsDocument() && decoder.tally().lines() > 0) {
                  options.meetOtherProcess();
                }
                decoder.line(reader.bytes(), reader.start(), reader.end(), reader.number());
                return true;
              }

              @Override
              public void close() {
                reader.close();
              }
            });
  }

  public static Decoder decoder(DecodeOptions options, boolean capture, Consumer<Event> out) {
    return capture ? new CaptureDecoder(options, out) : new LogDecoder(options, out);
  }

  /**
   * Starts a pass from the first line. With {@code ahead}, another thread decodes while the caller
   * works.
   */
  public Feed open(boolean ahead) {
    return new Feed(lines.get(), out -> decoder(options, capture, out), ahead, this::reachEnd);
  }

  /** Starts to read the text of the lines whose category passes a test. */
  public GameLines gameLines(Predicate<String> categories) {
    return new GameLines(lines.get(), path(), capture, categories);
  }

  /** Whether the user asked for the lines of any category. */
  public boolean hasContext() {
    return !context.isEmpty();
  }

  public boolean isContext(String category) {
    return !capture && context.stream().anyMatch(pattern -> pattern.matches(category));
  }

  /** For a capture that a game printed into its log, the rest of that log. */
  public @Nullable Lane printedIn() {
    return printedIn;
  }

  public boolean isCapture() {
    return capture;
  }

  /** Whether it is the engine log that a stream with this header was read from. */
  public boolean isLogOf(StreamHeader stream) {
    return options.process().equals(stream.process());
  }

  private void reachEnd(Tally counted) {
    tally = counted;
    wasRead = true;
  }

  /** Whether a pass has reached its end. */
  public boolean wasRead() {
    return wasRead;
  }

  /** Its file's place among the inputs. */
  public int input() {
    return input;
  }

  /** Whether other lanes come from the same file. */
  public boolean sharesFile() {
    return options.presorted();
  }

  public String path() {
    return options.path();
  }

  /** The counts of the latest pass that reached the end. */
  public Tally tally() {
    return tally;
  }

  /** What an earlier pass found wrong in the match that this lane leads, by stream name. */
  public Map<String, List<Damage>> damage() {
    return damage;
  }
}
