package gastrace.cli.query.answer;

import static java.util.Objects.requireNonNull;

import gastrace.cli.history.Actor;
import gastrace.cli.history.AttributeHistory;
import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.Field;
import gastrace.cli.history.Ints;
import gastrace.cli.history.Kept;
import gastrace.cli.history.RecordedDivergence;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.history.Session;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import gastrace.parsers.aggregator.Aggregator;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.model.Tolerance;
import gastrace.parsers.model.state.StandoffDetector;
import gastrace.parsers.model.state.StandoffDetector.Apart;
import gastrace.parsers.model.state.StandoffDetector.Change;
import gastrace.parsers.model.state.StandoffDetector.Standoff;
import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a client and the server disagreed for longer than latency explains. */
public final class Differences {
  public static final Columns COLUMNS =
      Columns.of(
          "time client actor kind name on_client on_server lasted_ms until place",
          "session actor_id");
  private static final Tolerance EXACT = new Tolerance(0, 0);

  /** {@code until} is infinite for one that never heals. */
  record Span(Actor client, String name, Standoff standoff, Row row) {
    double from() {
      return standoff.from().time();
    }

    double until() {
      return standoff.until() == null ? Double.POSITIVE_INFINITY : standoff.until().time();
    }
  }

  private final Question question;
  private final Events events;
  private final Actor client;
  private final Actor server;
  private final List<Span> spans = new ArrayList<>();

  private Differences(Question question, Actor client, Actor server) {
    this.question = question;
    this.events = question.events();
    this.client = client;
    this.server = server;
  }

  /** Each actor on a client that the server shows too, with its comparison. */
  private static List<Differences> pairs(Question question) {
    List<Differences> pairs = new ArrayList<>();
    for (Session session : question.history().sessions()) {
      RecordedStream server = session.server();
      for (RecordedStream client : session.clients()) {
        for (Actor actor : client.actors()) {
          if (server != null
              && sharesActorIds(client)
              && sharesActorIds(server)
              && actor.id() != null
              && server.actor(actor.id()).id() != null) {
            pairs.add(new Differences(question, actor, server.actor(actor.id())));
          }
        }
      }
    }
    return pairs;
  }

  /** In the order of their starts. */
  static List<Span> spans(Question question) {
    return pairs(question).stream()
        .flatMap(pair -> pair.compare().stream())
        .sorted(Comparator.comparingInt(span -> span.standoff.from().event()))
        .toList();
  }

  public static Answer diff(Question question) {
    boolean compared = !pairs(question).isEmpty();
    return question
        .list("diff", COLUMNS, spans(question).stream().map(Span::row))
        .note(
            compared
                ? null
                : "nothing was compared: that takes a client's and a server's capture of the same"
                    + " actor, and logs name no actors. Try predictions and unsettled");
  }

  private static boolean sharesActorIds(RecordedStream stream) {
    return Capability.of(stream.header()).contains(Capability.SHARED_ACTOR_IDS);
  }

  private List<Span> compare() {
    Tolerance tolerance = question.history().tolerance();
    List<RecordedDivergence> values = judged(RecordedDivergence.VALUES);
    values.addAll(judged(RecordedDivergence.FINAL_VALUES));
    for (String name : client.attributes().keySet()) {
      List<Apart> judged = named(name, values);
      find("attribute", name, tolerance, lasting(), actor -> values(actor, name), judged);
    }
    // Other players are sent only some tags and effects, and in Minimal mode the owner is too.
    boolean own =
        client.stream().name().equals(client.client() != null ? client.client() : server.client());
    List<RecordedDivergence> judgedTags = judged(RecordedDivergence.TAGS);
    double tagsLast = own && bothRecord(EventCategory.TAGS) ? lasting() : Double.POSITIVE_INFINITY;
    for (String tag : names(actor -> actor.tags().keySet().stream())) {
      find("tag", tag, EXACT, tagsLast, actor -> counts(actor, tag), named(tag, judgedTags));
    }
    if (own
        && bothRecord(EventCategory.EFFECTS)
        && !"minimal".equals(client.mode())
        && !"minimal".equals(server.mode())) {
      for (String effect : names(actor -> actor.effects().stream().mapToObj(this::effectOf))) {
        find("effect", effect, EXACT, lasting(), actor -> copies(actor, effect), List.of());
      }
    }
    judged(RecordedDivergence.MODIFIERS).forEach(odd -> findModifier(odd, tolerance));
    return spans;
  }

  /** A modifier has a row of its own unless its effect has one. */
  private void findModifier(RecordedDivergence odd, Tolerance tolerance) {
    Aggregator.Mod mod = requireNonNull(odd.mod());
    String name =
        "%s %s %s%s"
            .formatted(
                odd.name(),
                mod.op().label(),
                Words.value(mod.magnitude()),
                Words.after(" from ", odd.effect()));
    if (spans.stream()
        .filter(span -> span.name.equals(odd.effect()) || span.name.equals(name))
        .noneMatch(span -> span.standoff.spans(odd.values().event()))) {
      Predicate<Aggregator.Mod> twin = other -> other.qualifies() && tolerance.agree(mod, other);
      find(
          "effect",
          name,
          EXACT,
          Double.POSITIVE_INFINITY,
          actor -> modifiers(actor, odd.name(), twin),
          List.of(odd.values()));
    }
  }

  private double lasting() {
    return question.seconds("--lasting", client.stream().settleTime());
  }

  /** What the rules judge is listed whatever its length, unless a length is asked for. */
  private List<RecordedDivergence> judged(Kept<RecordedDivergence> kept) {
    List<RecordedDivergence> judged = new ArrayList<>();
    if (!question.options().containsKey("--lasting")) {
      question.rows(kept).filter(row -> row.actor() == client).forEach(judged::add);
    }
    return judged;
  }

  private static List<Apart> named(String name, List<RecordedDivergence> judged) {
    return judged.stream()
        .filter(row -> row.name().equals(name))
        .map(RecordedDivergence::values)
        .toList();
  }

  private List<String> names(Function<Actor, Stream<String>> ofActor) {
    return Stream.of(client, server).flatMap(ofActor).distinct().sorted().toList();
  }

  private boolean bothRecord(EventCategory category) {
    return client.stream().records(category) && server.stream().records(category);
  }

  private Change change(Actor actor, int event, @Nullable Float base, float value) {
    question.checkpoint().run();
    double time = event == Events.NONE ? Double.NEGATIVE_INFINITY : events.time(event);
    return new Change(event, time, actor == client, base, value);
  }

  private Stream<Change> values(Actor actor, String name) {
    return Stream.ofNullable(actor.attributes().get(name))
        .flatMap(AttributeHistory::reports)
        .map(
            entry ->
                change(
                    actor,
                    entry.index(),
                    (Float) entry.get(Field.BASE),
                    (Float) requireNonNull(entry.get(Field.CURRENT))));
  }

  private Stream<Change> modifiers(Actor actor, String name, Predicate<Aggregator.Mod> twin) {
    return fromZero(
        actor,
        Stream.ofNullable(actor.attributes().get(name))
            .flatMap(samples -> IntStream.range(0, samples.size()).mapToObj(samples::get))
            .map(sample -> change(actor, sample.event(), null, count(sample, twin))));
  }

  private static int count(AttributeHistory.Sample sample, Predicate<Aggregator.Mod> twin) {
    return (int) sample.modifiers().stream().filter(each -> twin.test(each.mod())).count();
  }

  private Stream<Change> counts(Actor actor, String tag) {
    return fromZero(
        actor,
        Stream.ofNullable(actor.tags().get(tag))
            .flatMapToInt(Ints::stream)
            .mapToObj(event -> change(actor, event, null, tagCount(event))));
  }

  private float tagCount(int event) {
    return events.get(event).get(Field.COUNT) instanceof Long count ? count.floatValue() : 0;
  }

  private Stream<Change> copies(Actor actor, String effect) {
    Map<Integer, Integer> gains = new TreeMap<>();
    for (int applied :
        actor.effects().stream().filter(each -> effectOf(each).equals(effect)).toArray()) {
      gains.merge(applied, 1, Integer::sum);
      gains.merge(question.history().effects().endOf(applied), -1, Integer::sum);
    }
    gains.remove(Events.NONE);
    List<Change> changes = new ArrayList<>();
    int active = 0;
    for (Map.Entry<Integer, Integer> gain : gains.entrySet()) {
      active += gain.getValue();
      changes.add(change(actor, gain.getKey(), null, active));
    }
    return fromZero(actor, changes.stream());
  }

  private String effectOf(int applied) {
    return String.valueOf(events.get(applied).get(Field.EFFECT));
  }

  private Stream<Change> fromZero(Actor actor, Stream<Change> counts) {
    return Stream.concat(Stream.of(change(actor, Events.NONE, null, 0)), counts);
  }

  private void find(
      String kind,
      String name,
      Tolerance tolerance,
      double lasting,
      Function<Actor, Stream<Change>> ofActor,
      List<Apart> judged) {
    if (Double.isInfinite(lasting) && judged.isEmpty()) {
      return;
    }
    RecordedStream stream = client.stream();
    double end = Math.min(stream.lastTime(), server.stream().lastTime());
    List<Change> changes =
        Stream.of(client, server)
            .flatMap(ofActor)
            .sorted(Comparator.comparingInt(Change::event))
            .toList();
    StandoffDetector detector =
        new StandoffDetector(
            tolerance, lasting, time -> client.isPresent(time) && server.isPresent(time));
    for (Standoff standoff : detector.find(changes, end, judged)) {
      Entry start = events.get(standoff.from().event());
      double until = standoff.until() == null ? end : Math.min(end, standoff.until().time());
      Row row =
          Row.of(
              start.time(),
              stream.name(),
              client.label(),
              kind,
              name,
              standoff.values().onClient(),
              standoff.values().onServer(),
              start.time() == null ? null : Question.millis(until - start.position()),
              standoff.until() == null ? null : stream.shown(until),
              start.place(),
              stream.session(),
              client.id());
      spans.add(new Span(client, name, standoff, row));
    }
  }
}
