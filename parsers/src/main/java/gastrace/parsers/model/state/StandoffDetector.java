package gastrace.parsers.model.state;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.model.Tolerance;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stretches in which a client's and the server's recorded values stood apart. It measures
 * steadiness as the trackers do, but over a whole history and for any length of time.
 *
 * @param lasting how many seconds the values must have stood
 * @param isComparable whether both sides had the actor at a time
 */
public record StandoffDetector(Tolerance tolerance, double lasting, DoublePredicate isComparable) {
  /** One side's value from an event on. Events are numbered in match order. */
  public record Change(
      int event, double time, boolean onClient, @Nullable Float base, float value) {}

  /** The two values as they stood after an event. */
  public record Apart(int event, float onClient, float onServer) {}

  /** {@code until} is null if the values never agreed again. */
  public record Standoff(Change from, @Nullable Change until, Apart values) {
    public boolean spans(int event) {
      return from.event <= event && (until == null || event < until.event);
    }
  }

  /**
   * Gives the stretches in order.
   *
   * @param changes of both sides, in match order
   * @param end when the first of the two streams ends
   * @param judged what trackers have published. Its stretch counts however busy the values were
   */
  public List<Standoff> find(List<Change> changes, double end, List<Apart> judged) {
    List<Standoff> found = new ArrayList<>();
    Level client = new Level();
    Level server = new Level();
    Change from = null;
    Apart stood = null;
    for (int i = 0; i < changes.size(); i++) {
      Change change = changes.get(i);
      Change next = i + 1 < changes.size() ? changes.get(i + 1) : null;
      (change.onClient ? client : server).set(change.time, change.base, change.value);
      boolean basesDiffer = tolerance.differ(client.base(), server.base());
      boolean valuesDiffer = tolerance.differ(client.current(), server.current());
      if (basesDiffer || valuesDiffer) {
        from = from == null ? change : from;
        double since =
            basesDiffer ? client.basesSteadySince(server) : client.modifiersSteadySince(server);
        double due = Math.max(since, from.time) + lasting;
        if (stood == null
            && due <= Math.min(end, next == null ? end : next.time)
            && isComparable.test(due)) {
          stood =
              new Apart(
                  change.event,
                  requireNonNull(valuesDiffer ? client.current() : client.base()),
                  requireNonNull(valuesDiffer ? server.current() : server.base()));
        }
      } else if (from != null) {
        keep(from, change, stood, judged, found);
        from = null;
        stood = null;
      }
    }
    if (from != null) {
      keep(from, null, stood, judged, found);
    }
    return found;
  }

  private static void keep(
      Change from,
      @Nullable Change until,
      @Nullable Apart stood,
      List<Apart> judged,
      List<Standoff> found) {
    for (Apart values : stood != null ? List.of(stood) : judged) {
      Standoff standoff = new Standoff(from, until, values);
      if (standoff.spans(values.event)) {
        found.add(standoff);
        return;
      }
    }
  }
}
