package gastrace.cli.report.html;

import static java.util.Objects.requireNonNull;

import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.Key;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.history.Session;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes one match's keys, with their round trips and their steps. */
final class KeyData {
  /**
   * One arrow of a round trip.
   *
   * @param certain whether the input shows both of its ends
   */
  private record Leg(String kind, int from, int to, boolean certain) {}

  private final Events events;
  private final Map<Key, Integer> indexes = new LinkedHashMap<>();

  KeyData(Events events, Session session) {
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

  void write(PageData data) throws IOException {
    data.objects("keys", indexes.keySet(), key -> write(data, key));
  }

  private void write(PageData data, Key key) throws IOException {
    List<RecordedStream> streams = key.session().streams();
    List<Entry> steps = events.of(key);

    data.field("number").number(requireNonNull(key.number()));
    data.field("client").number(streams.indexOf(key.stream()));
    data.field("parent").number(indexOf(key.parent()));
    data.field("ability").text(key.servedAbility());
    data.field("actor")
        .text(key.actor() == null && key.stream() == null ? key.client() : key.actor());
    data.field("verdict").text(Objects.requireNonNullElse(key.verdict(), "none"));
    data.field("rolledBack").flag(key.isRolledBack());
    data.field("at").time(key.openedAt());
    data.field("opened").time(events.fineTime(key.trip().opened()));
    data.field("resolved").time(key.resolvedAt());
    data.objects(
        "legs",
        legs(key.trip(), arrival(steps)),
        leg -> {
          data.field("kind").text(leg.kind());
          data.field("from").time(events.fineTime(leg.from()));
          data.field("to").time(events.fineTime(leg.to()));
          data.field("certain").flag(leg.certain());
        });
    data.list(
        "steps",
        steps,
        step -> {
          data.time(events.fineTime(step.index()));
          data.number(streams.indexOf(step.stream()));
          data.number(step.line());
          data.phrase(StepWords.of(step, events.isAmbiguous(step.index())));
        });
  }

  /** The server's first event under a key, preferring one that cannot be another client's. */
  private int arrival(List<Entry> steps) {
    return steps.stream()
        .filter(step -> !step.stream().isClient())
        .map(Entry::index)
        .min(Comparator.comparing(events::isAmbiguous))
        .orElse(Events.NONE);
  }

  private List<Leg> legs(Key.Trip trip, int arrival) {
    return Stream.of(
            new Leg(
                "request",
                trip.sent(),
                arrival,
                arrival != Events.NONE && !events.isAmbiguous(arrival)),
            answer("verdict", trip.verdictGiven(), arrival, trip.verdictHeard()),
            answer("ack", trip.ackGiven(), arrival, trip.ackHeard()))
        .filter(leg -> leg.from() != Events.NONE && leg.to() != Events.NONE)
        .toList();
  }

  private static Leg answer(String kind, int given, int arrival, int heard) {
    return new Leg(kind, given == Events.NONE ? arrival : given, heard, given != Events.NONE);
  }
}
