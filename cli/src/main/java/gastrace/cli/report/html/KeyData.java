package gastrace.cli.report.html;

import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.Key;
import gastrace.cli.history.Session;
import gastrace.parsers.capture.JsonObject;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One match's keys, with their round trips and their steps. */
final class KeyData {
  /**
   * One arrow of a round trip.
   *
   * @param certain whether the input shows both of its ends
   */
  private record Leg(String kind, int from, int to, boolean certain) {}

  private final Events events;
  private final PageData data;
  private final Map<Key, Integer> indexes = new LinkedHashMap<>();

  KeyData(Events events, Session session, PageData data) {
    this.data = data;
    this.events = events;
    for (Key key : events.keys()) {
      if (key.session() == session && key.number() != null) {
        indexes.put(key, indexes.size());
      }
    }
  }

  /** -1 for none. */
  int indexOf(@Nullable Key key) {
    return indexes.getOrDefault(key, -1);
  }

  Stream<JsonObject> all() {
    return indexes.keySet().stream().map(this::key);
  }

  private JsonObject key(Key key) {
    List<Entry> steps = events.of(key);
    return JsonObject.of("number", key.number())
        .and("client", key.session().streams().indexOf(key.stream()))
        .and("parent", indexOf(key.parent()))
        .and("ability", key.servedAbility())
        .and("actor", key.actor() == null && key.stream() == null ? key.client() : key.actor())
        .and("verdict", Objects.requireNonNullElse(key.verdict(), "none"))
        .and("rolledBack", key.isRolledBack())
        .and("at", PageData.time(key.openedAt()))
        .and("opened", time(key.trip().opened()))
        .and("resolved", PageData.time(key.resolvedAt()))
        .and("legs", legs(key.trip(), arrival(steps)).map(this::leg))
        .and("steps", steps.stream().flatMap(this::step));
  }

  private JsonObject leg(Leg leg) {
    return JsonObject.of("kind", leg.kind())
        .and("from", time(leg.from()))
        .and("to", time(leg.to()))
        .and("certain", leg.certain());
  }

  private Stream<@Nullable Object> step(Entry step) {
    return Stream.of(
        time(step.index()),
        step.session().streams().indexOf(step.stream()),
        step.line(),
        data.phrase(StepWords.of(step, events.isAmbiguous(step.index()))));
  }

  private @Nullable Double time(int event) {
    return PageData.time(events.fineTime(event));
  }

  /** The server's first event under a key, preferring one that cannot be another client's. */
  private int arrival(List<Entry> steps) {
    return steps.stream()
        .filter(step -> !step.stream().isClient())
        .map(Entry::index)
        .min(Comparator.comparing(events::isAmbiguous))
        .orElse(Events.NONE);
  }

  private Stream<Leg> legs(Key.Trip trip, int arrival) {
    return Stream.of(
            new Leg(
                "request",
                trip.sent(),
                arrival,
                arrival != Events.NONE && !events.isAmbiguous(arrival)),
            answer("verdict", trip.verdictGiven(), arrival, trip.verdictHeard()),
            answer("ack", trip.ackGiven(), arrival, trip.ackHeard()))
        .filter(leg -> leg.from() != Events.NONE && leg.to() != Events.NONE);
  }

  private static Leg answer(String kind, int given, int arrival, int heard) {
    return new Leg(kind, given == Events.NONE ? arrival : given, heard, given != Events.NONE);
  }
}
