package gastrace.cli.extract;

import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.RecordedStream;
import gastrace.parsers.input.Source;
import gastrace.parsers.unreal.LinePrefix;
import gastrace.parsers.unreal.LogHeader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Which lines of one input an extract keeps. */
final class Cut {
  private final BitSet kept = new BitSet();
  private final BitSet ownEvents = new BitSet();
  private final BitSet otherMatches = new BitSet();
  private final List<Stretch> stretches = new ArrayList<>();
  private final LogHeader header = new LogHeader();
  boolean hasEarlierValues;

  /** One stream's lines in a window. */
  private static final class Stretch {
    final Window window;
    final EarlierState state = new EarlierState();
    int first = Integer.MAX_VALUE;
    int last;

    /** The stream's nearest events outside the window. */
    int before;

    int after = Integer.MAX_VALUE;

    /** An event near the window, which ties the times on a log's lines to the match's. */
    int anchor;

    double anchorTime;
    double ahead = Double.NaN;

    Stretch(Window window) {
      this.window = window;
    }

    void add(Entry event, int line) {
      if (event.position() < window.from()) {
        before = Math.max(before, line);
        // A log's lines are read by their neighbours, so one alone would be misread.
        if (!event.stream().header().fromLog()) {
          state.add(event);
        }
      } else if (event.position() > window.to()) {
        after = Math.min(after, line);
      } else {
        first = Math.min(first, line);
        last = Math.max(last, line);
      }
      if (anchor == 0 || event.position() < window.from() || first == line) {
        anchor = line;
        anchorTime = event.position();
      }
    }

    /** For a line between two events, of which one is outside the window. */
    boolean holds(int line, double stamp) {
      double time = stamp - ahead;
      return line > before
          && line < after
          && (time >= window.from() || Double.isInfinite(window.from()))
          && (time <= window.to() || Double.isInfinite(window.to()));
    }
  }

  private Cut() {}

  /** An input that has no stream in the windows' matches has no cut. */
  static Map<Source, Cut> of(
      List<Source> sources, Events events, List<Window> windows, boolean earlierValues) {
    Map<String, Cut> byPath = new HashMap<>();
    Map<RecordedStream, Stretch> stretches = new HashMap<>();
    for (Window window : windows) {
      for (RecordedStream stream : window.session().streams()) {
        Stretch stretch = new Stretch(window);
        stretches.put(stream, stretch);
        byPath.computeIfAbsent(stream.path(), unused -> new Cut()).stretches.add(stretch);
      }
    }
    for (int i = 0; i < events.size(); i++) {
      Entry event = events.get(i);
      Cut cut = byPath.get(event.stream().path());
      Stretch stretch = stretches.get(event.stream());
      int line = Math.toIntExact(event.line());
      if (cut != null) {
        (stretch == null ? cut.otherMatches : cut.ownEvents).set(line);
      }
      if (stretch != null) {
        stretch.add(event, line);
      }
    }
    Map<Source, Cut> cuts = new LinkedHashMap<>();
    for (Source source : sources) {
      Cut cut = byPath.get(source.path());
      if (cut != null) {
        cut.complete(source, earlierValues);
        cuts.put(source, cut);
      }
    }
    return cuts;
  }

  private void complete(Source source, boolean earlierValues) {
    for (Stretch stretch : stretches) {
      stretch.state.actors().forEach(event -> kept.set((int) event.line()));
      for (Entry event : earlierValues ? stretch.state.values() : List.<Entry>of()) {
        kept.set((int) event.line());
        hasEarlierValues = true;
      }
      if (stretch.first <= stretch.last) {
        kept.set(stretch.first, stretch.last + 1);
      }
    }
    InputLine.read(
        source,
        line -> {
          for (Stretch stretch : stretches) {
            if (line.number() == stretch.anchor) {
              stretch.ahead = line.prefix().time() - stretch.anchorTime;
            }
          }
        });
    for (Stretch stretch : stretches) {
      int next = otherMatches.nextSetBit(stretch.anchor);
      stretch.before = Math.max(stretch.before, otherMatches.previousSetBit(stretch.anchor));
      stretch.after = next < 0 ? stretch.after : Math.min(stretch.after, next);
    }
  }

  boolean keeps(InputLine line) {
    int number = line.number();
    if (kept.get(number)) {
      return true;
    } else if (line.json() != null) {
      return line.isCaptureHeader() && leadsToOwnEvents(number);
    }
    LinePrefix prefix = line.prefix();
    return stretches.stream().anyMatch(stretch -> stretch.holds(number, prefix.time()))
        || (number < lastLine() && header.includes(prefix));
  }

  private int lastLine() {
    return stretches.stream()
        .mapToInt(stretch -> Math.max(stretch.last, stretch.anchor))
        .max()
        .orElse(0);
  }

  private boolean leadsToOwnEvents(int header) {
    int own = ownEvents.nextSetBit(header);
    int other = otherMatches.nextSetBit(header);
    return other < 0 || (own >= 0 && own <= other);
  }
}
