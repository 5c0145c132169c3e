package gastrace.cli.history;

import gastrace.parsers.event.GameLine;
import gastrace.parsers.load.Lane;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Places a lane's own lines on its match's timeline, by the events that were read from it. */
public final class LineTimes {
  /**
   * A line in its place.
   *
   * @param stream null in a log that both sides wrote
   * @param time null if the input has no times
   * @param event the one that was read from this line, if any
   */
  public record Placed(
      Session session,
      String path,
      GameLine line,
      @Nullable RecordedStream stream,
      @Nullable Double time,
      @Nullable Entry event) {}

  private final Events events;
  private final Session session;
  private final Lane lane;

  /** The events of each stream that the lane may have written, in the order of their lines. */
  private final List<int[]> byStream = new ArrayList<>();

  public LineTimes(Events events, Session session, Lane lane) {
    this.events = events;
    this.session = session;
    this.lane = lane;
    boolean byCapture = lane.isCapture() || !session.lanes().contains(lane);
    for (RecordedStream stream : session.streams()) {
      if (byCapture
          ? !stream.header().fromLog() && stream.path().equals(lane.path())
          : lane.isLogOf(stream.header())) {
        byStream.add(
            events
                .between(session, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, stream)
                .toArray());
      }
    }
  }

  /** The offset between the clocks drifts, so it is taken from the nearest event. */
  public Placed place(GameLine line) {
    Entry nearest = nearest(line.line());
    if (nearest == null) {
      return new Placed(session, lane.path(), line, null, null, null);
    }
    RecordedStream stream = nearest.stream();
    // A log's last event marks its end, whatever that line says.
    boolean same = nearest.line() == line.line() && !nearest.is("end");
    // A capture has a clock of its own, which only its start relates to the log around it.
    double own = stream.header().fromLog() ? line.t() : line.stamp() - stream.header().start();
    double later = !Double.isNaN(own) && nearest.get(Field.T) instanceof Double t ? own - t : 0;
    return new Placed(
        session,
        lane.path(),
        line,
        same || lane.isCapture() || byStream.size() == 1 ? stream : null,
        stream.shown(nearest.position() + later),
        same ? nearest : null);
  }

  private @Nullable Entry nearest(long line) {
    Entry best = null;
    for (int[] own : byStream) {
      int next = Ints.firstWhere(0, own.length, i -> events.get(own[i]).line() >= line);
      for (int i = Math.max(0, next - 1); i <= next && i < own.length; i++) {
        Entry entry = events.get(own[i]);
        if (best == null || Math.abs(entry.line() - line) < Math.abs(best.line() - line)) {
          best = entry;
        }
      }
    }
    return best;
  }
}
