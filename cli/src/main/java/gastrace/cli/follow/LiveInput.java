package gastrace.cli.follow;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.align.LiveLane;
import gastrace.parsers.align.LivePlan;
import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.Decoder;
import gastrace.parsers.event.Tally;
import gastrace.parsers.load.Lane;
import gastrace.parsers.load.ProcessSorter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sorts one input's lines into lanes as they come, and decodes them. */
final class LiveInput {
  /** Time for a process that has begun to play to show which switches are on. */
  private static final double SHOW_SECONDS = 3;

  private record Open(
      DecodeOptions options, Decoder decoder, @Nullable Decoder context, LiveLane lane) {}

  private final DecodeOptions file;
  private final LivePlan plan;
  private final LiveContext context;
  private final ProcessSorter sorter;
  private final Map<ProcessSorter.Part, Open> open = new LinkedHashMap<>();
  private final List<Tally> finished = new ArrayList<>();

  /** When each open part was first seen in play; infinite once that has been passed on. */
  private final Map<ProcessSorter.Part, Double> inPlaySince = new HashMap<>();

  private double wall;
  private long lines;

  LiveInput(DecodeOptions file, LivePlan plan, LiveContext context) {
    this.context = context;
    this.file = file;
    this.plan = plan;
    this.sorter = new ProcessSorter(file.path(), this::decode);
  }

  void line(Tap.Line line, double now) {
    wall = now;
    lines++;
    sorter.line(line.bytes(), 0, line.bytes().length, line.number(), line.startsDocument());
  }

  private void decode(ProcessSorter.Part part, byte[] bytes, int start, int end, long number) {
    Open own = open.get(part);
    if (own == null) {
      List.copyOf(open.keySet()).stream()
          .filter(earlier -> earlier.endsBefore(part))
          .forEach(this::finish);
      LiveLane lane = plan.add(file.path());
      DecodeOptions options = part.options(file);
      own =
          new Open(
              options,
              Lane.decoder(options, part.isCapture(), lane),
              part.isCapture() ? null : context.reader(options),
              lane);
      open.put(part, own);
    }
    own.lane().hear(wall);
    if (own.context() != null) {
      own.context().line(bytes, start, end, number);
    }
    own.decoder().line(bytes, start, end, number);
    if (part.isCapture() && open.size() > 1) {
      // A log gives way to the capture inside it, which it cannot know of at its first line.
      List.copyOf(open.keySet()).stream()
          .filter(
              log ->
                  log.isCaptured()
                      && !requireNonNull(open.get(log)).options().fileContext().captured())
          .forEach(this::finish);
    }
  }

  private void finish(ProcessSorter.Part part) {
    Open ended = requireNonNull(open.remove(part));
    inPlaySince.remove(part);
    if (part.isCaptured() && !ended.options().fileContext().captured()) {
      ended.decoder().discard();
    }
    ended.decoder().finish();
    ended.lane().finish();
    finished.add(ended.decoder().tally());
  }

  void truncated() {
    open.values().forEach(each -> each.lane().interrupt());
  }

  /** Makes the decoders give up what they hold back for context. */
  void hurry(double now) {
    for (Open each : open.values()) {
      if (each.lane().isQuiet(now)) {
        each.decoder().flush();
      } else {
        each.decoder().stopLookingAhead();
      }
    }
  }

  /** What each log has shown that has just been in play for long enough. */
  List<Tally> newlyInPlay(double now) {
    List<Tally> due = new ArrayList<>();
    open.forEach(
        (part, each) -> {
          Tally shown = each.decoder().shownSoFar();
          if (!part.isCapture()
              && !part.isCaptured()
              && !shown.side().equals("unknown")
              && now - inPlaySince.computeIfAbsent(part, unused -> now) >= SHOW_SECONDS) {
            inPlaySince.put(part, Double.POSITIVE_INFINITY);
            due.add(shown);
          }
        });
    return due;
  }

  long lines() {
    return lines;
  }

  void setBacklog(boolean unread) {
    open.values().forEach(each -> each.lane().setBacklog(unread));
  }

  boolean isFull() {
    return open.values().stream().anyMatch(each -> each.lane().isFull());
  }

  void finish() {
    List.copyOf(open.keySet()).forEach(this::finish);
  }

  /** Complete once it has finished. */
  Tally tally() {
    return Tally.sum(file.path(), finished);
  }
}
