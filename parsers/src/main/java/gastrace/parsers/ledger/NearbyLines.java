package gastrace.parsers.ledger;

import gastrace.parsers.align.Merged;
import gastrace.parsers.event.GameLine;
import gastrace.parsers.event.StreamHeader;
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
import java.util.function.Function;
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
  static final int KEPT = 20_000;

  /** A line of a log on the match's timeline. */
  public record Placed(StreamState stream, GameLine line, double time) {}

  private final Map<TraceStream, Deque<Merged>> incidents = new HashMap<>();
  private final Map<Lane, GameLines> readers = new LinkedHashMap<>();
  private final Map<Lane, LineWindow> windows = new HashMap<>();
  private @Nullable Function<StreamHeader, @Nullable LineWindow> live;
  private List<Lane> lanes = List.of();
  private final Map<TraceStream, Double> incidentsForgottenUntil = new HashMap<>();
  private boolean forgot;
  private boolean forgotIncidents;

  /** Call it before the match's first event. */
  public void readFrom(List<Lane> matchLanes) {
    lanes = matchLanes;
  }

  /** The same for a live match, whose windows are filled as its lines arrive. */
  public void listenTo(Function<StreamHeader, @Nullable LineWindow> logs) {
    live = logs;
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
      incidentsForgottenUntil.put(incident.event().stream(), ofStream.removeFirst().time());
    }
  }

  /** Each holds a {@link Fact.Incident}. The earliest is first. */
  public List<Merged> incidents(StreamState stream, double time) {
    forgotIncidents |=
        incidentsForgottenUntil.getOrDefault(stream.trace(), Double.NaN) >= time - REACH;
    Deque<Merged> ofStream = incidents.get(stream.trace());
    return ofStream == null ? List.of() : near(ofStream.descendingIterator(), Merged::time, time);
  }

  /** The lines of the chosen categories in the log that a stream came from. */
  public List<Placed> context(StreamState stream, double time) {
    double offset = stream.clockOffset();
    LineWindow window = stream.isTimed() ? windowOf(stream, time - offset + REACH) : null;
    if (window == null) {
      return List.of();
    }
    forgot |= window.forgottenUntil >= time - offset - REACH;
    return near(window.kept.descendingIterator(), GameLine::t, time - offset).stream()
        .map(line -> new Placed(stream, line, line.t() + offset))
        .toList();
  }

  /** A file is read on only when it is asked for, and as far as {@code t}. */
  private @Nullable LineWindow windowOf(StreamState stream, double t) {
    for (Lane lane : lanes) {
      if (lane.hasContext() && lane.isLogOf(stream.header())) {
        LineWindow window = windows.computeIfAbsent(lane, unused -> new LineWindow());
        window.readPast(
            t, readers.computeIfAbsent(lane, unused -> lane.gameLines(lane::isContext)));
        return window;
      }
    }
    return live == null ? null : live.apply(stream.header());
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

  /** A sentence for each way in which the lines near the findings fell short. */
  public List<String> notices(Collection<StreamState> streams) {
    List<String> notices = new ArrayList<>();
    boolean asked = live != null || lanes.stream().anyMatch(Lane::hasContext);
    for (StreamState stream : streams) {
      if (asked && !(stream.fromLog() && stream.isTimed())) {
        notices.add(
            "--context shows nothing under findings from "
                + stream.name()
                + ", which is a capture or has no times");
      }
    }
    if (forgotIncidents) {
      notices.add("a log has so many movement corrections that some findings lack those near them");
    }
    if (forgot) {
      notices.add(
          "--context matches so many lines that some findings lack theirs; name fewer categories");
    }
    return notices;
  }

  @Override
  public void close() {
    readers.values().forEach(GameLines::close);
    readers.clear();
    windows.clear();
  }
}
