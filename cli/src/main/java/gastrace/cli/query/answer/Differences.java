package gastrace.cli.query.answer;

import static java.util.Objects.requireNonNull;

import gastrace.cli.history.Actor;
import gastrace.cli.history.AttributeHistory;
import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.Field;
import gastrace.cli.history.Ints;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.history.Session;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import gastrace.parsers.event.EventCategory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a client and the server disagreed for longer than latency explains. */
public final class Differences {
  public static final Columns COLUMNS =
      Columns.of(
          "time client actor kind name on_client on_server lasted_ms until place",
          "session actor_id");
  private static final double TOLERANCE = 1e-4;

  /** One side's value from an event on. */
  private record Change(int event, boolean onClient, float value) {}

  private record Span(double from, Row row) {}

  private final Question question;
  private final Events events;
  private final Actor client;
  private final Actor server;
  private final List<Span> spans;

  private Differences(Question question, Actor client, Actor server, List<Span> spans) {
    this.question = question;
    this.events = question.events();
    this.client = client;
    this.server = server;
    this.spans = spans;
  }

  public static Answer diff(Question question) {
    List<Row> rows = new ArrayList<>();
    boolean compared = false;
    for (Session session : question.history().sessions()) {
      RecordedStream server = session.server();
      List<Span> spans = new ArrayList<>();
      for (RecordedStream client : session.clients()) {
        for (Actor actor : client.actors()) {
          if (server != null
              && !client.traits().fromLog()
              && !server.traits().fromLog()
              && actor.id() != null
              && server.actor(actor.id()).id() != null) {
            compared = true;
            new Differences(question, actor, server.actor(actor.id()), spans).compare();
          }
        }
      }
      spans.sort(Comparator.comparingDouble(Span::from));
      spans.forEach(span -> rows.add(span.row()));
    }
    return question
        .list("diff", COLUMNS, rows.stream())
        .note(
            compared
                ? null
                : "nothing was compared: that takes a client's and a server's capture of the same"
                    + " actor, and logs name no actors. Try predictions and unsettled");
  }

  private void compare() {
    client
        .attributes()
        .forEach(
            (name, mine) -> {
              AttributeHistory theirs = server.attributes().get(name);
              if (theirs != null) {
                walk(
                    "attribute",
                    name,
                    Stream.concat(values(mine, true), values(theirs, false)),
                    null);
              }
            });
    // Other players are sent only some tags and effects, and in Minimal mode the owner is too.
    if (!client.stream()
        .name()
        .equals(client.client() != null ? client.client() : server.client())) {
      return;
    }
    if (bothRecord(EventCategory.TAGS)) {
      Set<String> tags = new TreeSet<>(client.tags().keySet());
      tags.addAll(server.tags().keySet());
      tags.forEach(
          tag -> walk("tag", tag, Stream.concat(counts(client, tag), counts(server, tag)), 0f));
    }
    if (bothRecord(EventCategory.EFFECTS)
        && !"minimal".equals(client.mode())
        && !"minimal".equals(server.mode())) {
      Map<String, List<Change>> copies = new TreeMap<>();
      countCopies(client, copies);
      countCopies(server, copies);
      copies.forEach((effect, changes) -> walk("effect", effect, changes.stream(), 0f));
    }
  }

  private boolean bothRecord(EventCategory category) {
    return client.stream().records(category) && server.stream().records(category);
  }

  private static Stream<Change> values(AttributeHistory samples, boolean onClient) {
    return IntStream.range(0, samples.size())
        .filter(i -> samples.observed(i) != null)
        .mapToObj(i -> new Change(samples.event(i), onClient, requireNonNull(samples.observed(i))));
  }

  private Stream<Change> counts(Actor actor, String tag) {
    Ints changes = actor.tags().get(tag);
    return changes == null
        ? Stream.of()
        : changes.stream()
            .mapToObj(
                event ->
                    new Change(
                        event,
                        actor.stream().isClient(),
                        events.get(event).get(Field.COUNT) instanceof Long count
                            ? count.floatValue()
                            : 0));
  }

  private void countCopies(Actor actor, Map<String, List<Change>> copies) {
    Map<String, List<Change>> steps = new HashMap<>();
    boolean onClient = actor.stream().isClient();
    actor.effects().stream()
        .forEach(
            applied -> {
              List<Change> list =
                  steps.computeIfAbsent(
                      String.valueOf(events.get(applied).get(Field.EFFECT)),
                      unused -> new ArrayList<>());
              list.add(new Change(applied, onClient, 1));
              int ended = question.history().effects().endOf(applied);
              if (ended != Events.NONE) {
                list.add(new Change(ended, onClient, -1));
              }
            });
    steps.forEach(
        (effect, list) -> {
          list.sort(Comparator.comparingInt(Change::event));
          float active = 0;
          for (Change step : list) {
            active += step.value();
            copies
                .computeIfAbsent(effect, unused -> new ArrayList<>())
                .add(new Change(step.event(), onClient, active));
          }
        });
  }

  /**
   * A disagreement counts once one pair of values has stood for the settling time, so a value that
   * keeps moving does not.
   */
  private void walk(String kind, String name, Stream<Change> unordered, @Nullable Float initial) {
    List<Change> changes = unordered.sorted(Comparator.comparingInt(Change::event)).toList();
    double end = Math.min(client.stream().lastTime(), server.stream().lastTime());
    double least = question.seconds("--lasting", client.stream().settleTime());
    Float mine = initial;
    Float theirs = initial;
    int since = Events.NONE;
    double steadySince = 0;
    List<Float> stood = List.of();
    for (int i = 0; i <= changes.size(); i++) {
      question.checkpoint().run();
      Change change = i == changes.size() ? null : changes.get(i);
      double time = change == null ? end : Math.min(end, events.time(change.event()));
      if (since != Events.NONE
          && stood.isEmpty()
          && time - steadySince >= least
          && client.isPresent(steadySince + least)
          && server.isPresent(steadySince + least)) {
        stood = List.of(requireNonNull(mine), requireNonNull(theirs));
      }
      if (change != null && !Objects.equals(change.onClient() ? mine : theirs, change.value())) {
        mine = change.onClient() ? (Float) change.value() : mine;
        theirs = change.onClient() ? theirs : (Float) change.value();
        steadySince = time;
      }
      if (change != null && differ(mine, theirs)) {
        since = since == Events.NONE ? change.event() : since;
        continue;
      } else if (!stood.isEmpty()) {
        Entry start = events.get(since);
        RecordedStream stream = client.stream();
        spans.add(
            new Span(
                start.position(),
                Row.of(
                    start.time(),
                    stream.name(),
                    client.label(),
                    kind,
                    name,
                    stood.get(0),
                    stood.get(1),
                    start.time() == null ? null : Question.millis(time - start.position()),
                    change == null ? null : stream.shown(time),
                    start.place(),
                    stream.session().number(),
                    client.id())));
      }
      since = Events.NONE;
      stood = List.of();
    }
  }

  private static boolean differ(@Nullable Float one, @Nullable Float other) {
    return one != null
        && other != null
        && !one.equals(other)
        && !(Float.isFinite(other)
            && Math.abs(one - other) <= TOLERANCE * Math.max(1, Math.abs(other)));
  }
}
