package gastrace.parsers.ledger;

import gastrace.parsers.align.Merged;
import gastrace.parsers.event.GameLine;
import gastrace.parsers.event.TraceStream;
import gastrace.parsers.load.GameLines;
import gastrace.parsers.load.Lane;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * What else the logs of a match say around a time: movement corrections, lost connections, and the
 * categories that the user asked for. None of it reaches the analysis.
 */
public final class NearbyLines implements AutoCloseable {
  /** How far from a finding a line is still near it, in seconds. */
  public static final double REACH = 2;

  /** How many lines are kept for each log, since a finding is decided well after its time. */
  private static final int KEPT = 20_000;

  private static final int LONGEST_TEXT = 300;

  /** A line of a log on the match's timeline. */
  public record Placed(StreamState stream, GameLine line, double time) {}

  private final Map<TraceStream, Deque<Merged>> incidents = new HashMap<>();
  private final Map<Lane, Window> windows = new LinkedHashMap<>();
  private List<Lane> lanes = List.of();
  private boolean forgot;

  /** The latest lines of one lane's chosen categories. It reads on only when it is asked. */
  private static final class Window {
    final GameLines rest;
    final Deque<GameLine> kept = new ArrayDeque<>();
    double forgottenUntil = Double.NEGATIVE_INFINITY;
    boolean ended;

    Window(Lane lane) {
      rest = lane.gameLines(lane::isContext);
    }

    void readPast(double t) {
      while (!ended && (kept.isEmpty() || !(kept.getLast().t() > t))) {
        GameLine line = rest.next();
        ended = line == null;
        if (line != null) {
          kept.add(shortened(line));
        }
        if (kept.size() > KEPT) {
          forgottenUntil = kept.removeFirst().t();
        }
      }
    }
  }

  private static GameLine shortened(GameLine line) {
    String text = line.text();
    return text.codePointCount(0, text.length()) <= LONGEST_TEXT
        ? line
        : new GameLine(
            line.line(),
            line.t(),
            line.stamp(),
            line.category(),
            text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + "...");
  }

  /** Call it before the match's first event. */
  public void readFrom(List<Lane> matchLanes) {
    lanes = matchLanes;
  }

  /** Empty for a live match, whose lines cannot be read again. */
  public List<Lane> lanes() {
    return lanes;
  }

  /** Incidents arrive as they are read, which is ahead of the match's other events. */
  void add(Merged incident) {
    Deque<Merged> ofStream =
        incidents.computeIfAbsent(incident.event().stream(), unused -> new ArrayDeque<>());
    ofStream.add(incident);
    if (ofStream.size() > KEPT) {
      ofStream.removeFirst();
    }
  }

  /** Each holds a {@link Fact.Incident}. The earliest is first. */
  public List<Merged> incidents(StreamState stream, double time) {
    Deque<Merged> ofStream = incidents.get(stream.trace());
    return ofStream == null ? List.of() : near(ofStream.descendingIterator(), Merged::time, time);
  }

  /** The lines of the chosen categories in the log that a stream came from. */
  public List<Placed> context(StreamState stream, double time) {
    Window window = windowOf(stream);
    if (window == null) {
      return List.of();
    }
    double offset = stream.clockOffset();
    window.readPast(time - offset + REACH);
    forgot |= window.forgottenUntil >= time - offset - REACH;
    return near(window.kept.descendingIterator(), GameLine::t, time - offset).stream()
        .map(line -> new Placed(stream, line, line.t() + offset))
        .toList();
  }

  private @Nullable Window windowOf(StreamState stream) {
    for (Lane lane : lanes) {
      if (lane.hasContext() && stream.isTimed() && lane.isLogOf(stream.header())) {
        return windows.computeIfAbsent(lane, Window::new);
      }
    }
    return null;
  }

  private static <T> List<T> near(
      Iterator<T> latestFirst, ToDoubleFunction<T> timeOf, double time) {
    List<T> found = new ArrayList<>();
    while (latestFirst.hasNext()) {
      T item = latestFirst.next();
      if (!(timeOf.applyAsDouble(item) >= time - REACH)) {
        break;
      } else if (timeOf.applyAsDouble(item) <= time + REACH) {
        found.add(item);
      }
    }
    Collections.reverse(found);
    return found;
  }

  /** A sentence for each way in which the lines that the user asked for fell short. */
  public List<String> notices(Collection<StreamState> streams) {
    List<String> notices = new ArrayList<>();
    for (StreamState stream : streams) {
      if (lanes.stream().anyMatch(Lane::hasContext) && !(stream.fromLog() && stream.isTimed())) {
        notices.add(
            "--context shows nothing under findings from "
                + stream.name()
                + ", which is a capture or has no times");
      }
    }
    if (forgot) {
      notices.add(
          "--context matches so many lines that some findings lack theirs; name fewer categories");
    }
    return notices;
  }

  @Override
  public void close() {
    windows.values().forEach(window -> window.rest.close());
    windows.clear();
  }
}
