package gastrace.cli.query.answer;

import static java.util.Objects.requireNonNull;

import gastrace.cli.query.history.Actor;
import gastrace.cli.query.history.Entry;
import gastrace.cli.query.history.Events;
import gastrace.cli.query.history.Field;
import gastrace.cli.query.history.Machine;
import gastrace.cli.query.history.Trail;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Moment;
import gastrace.cli.query.table.Row;
import gastrace.cli.query.table.Table;
import gastrace.parsers.aggregator.Aggregator;
import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attribute on both sides: every change, or its arithmetic at one time. */
public final class AttributeStory {
  public static final Columns COLUMNS =
      Columns.of(
          "time stream actor base rebuilt observed modifiers by key place",
          "session client attribute actor_id");
  private static final Columns VALUES =
      Columns.of(
          "stream actor base rebuilt observed arithmetic", "session attribute actor_id place");
  private static final Columns MODIFIERS =
      Columns.of("stream actor op magnitude effect origin key place", "channel qualifies actor_id");

  private record Point(Trail trail, int index) {}

  private AttributeStory() {}

  public static Answer attr(Question question) {
    String name = question.name(Field.ATTRIBUTE);
    List<Trail> trails =
        question
            .history()
            .actors()
            .filter(actor -> actor.attributes().containsKey(name))
            .map(actor -> requireNonNull(actor.attributes().get(name)))
            .toList();
    Answer answer =
        question.options().containsKey("--at")
            ? arithmetic(question, trails)
            : changes(question, trails);
    return answer.note(question.ifLogs(AttributeList.LOG_LIMITS));
  }

  private static Answer changes(Question question, List<Trail> trails) {
    Stream<Point> points =
        trails.stream()
            .flatMap(
                trail ->
                    IntStream.range(0, trail.size()).mapToObj(index -> new Point(trail, index)))
            .sorted(Comparator.comparingInt(point -> point.trail().event(point.index())));
    return question.list(
        "changes",
        COLUMNS,
        points
            .filter(point -> !isOvertaken(question.events(), point))
            .map(point -> row(question.events(), point.trail(), point.trail().get(point.index()))));
  }

  /** An effect and the value that it caused are one change, which the value's row shows. */
  private static boolean isOvertaken(Events events, Point point) {
    Trail trail = point.trail();
    Entry cause =
        point.index() + 1 < trail.size() ? events.cause(trail.event(point.index() + 1)) : null;
    return cause != null && cause.index() == trail.event(point.index());
  }

  private static Row row(Events events, Trail trail, Trail.Sample sample) {
    Entry entry = events.get(sample.event());
    Entry cause =
        entry.get(Field.ATTRIBUTE) == null && entry.get(Field.EFFECT) != null
            ? entry
            : events.cause(sample.event());
    Actor actor = trail.actor();
    Machine machine = actor.machine();
    return Row.of(
        entry.time(),
        machine.name(),
        actor.label(),
        sample.base(),
        sample.rebuilt(),
        sample.observed(),
        AttributeList.modifierCount(trail, sample),
        cause == null ? entry.get(Field.CAUSE) : EventList.change(cause),
        (cause == null ? entry : cause).keyNumber(),
        entry.place(),
        machine.session().number(),
        actor.client(),
        trail.name(),
        actor.id());
  }

  private static Answer arithmetic(Question question, List<Trail> trails) {
    Events events = question.events();
    Moment at = question.at();
    Predicate<Row> filters = question.filters(COLUMNS);
    List<Row> values = new ArrayList<>();
    List<Row> modifiers = new ArrayList<>();
    List<Trail> paired =
        trails.stream()
            .sorted(
                Comparator.comparingInt((Trail trail) -> trail.actor().machine().session().number())
                    .thenComparing(trail -> String.valueOf(trail.actor().id()))
                    .thenComparing(trail -> !trail.actor().machine().isClient()))
            .toList();
    for (Trail trail : paired) {
      Actor actor = trail.actor();
      Machine machine = actor.machine();
      double time = at.in(machine.session());
      Trail.Sample sample = actor.isPresent(time) ? trail.at(time) : null;
      if (sample == null || !filters.test(row(events, trail, sample))) {
        continue;
      }
      values.add(
          Row.of(
              machine.name(),
              actor.label(),
              sample.base(),
              sample.rebuilt(),
              sample.observed(),
              formula(sample),
              machine.session().number(),
              trail.name(),
              actor.id(),
              events.get(sample.event()).place()));
      for (Trail.Contribution each : sample.modifiers()) {
        Entry applied = events.find(each.appliedBy());
        Aggregator.Mod mod = each.mod();
        modifiers.add(
            Row.of(
                machine.name(),
                actor.label(),
                mod.op().label() + (mod.qualifies() ? "" : " (does not qualify)"),
                mod.magnitude(),
                applied == null ? null : applied.get(Field.EFFECT),
                mod.predicted() ? "predicted" : applied == null ? null : applied.get(Field.ORIGIN),
                applied == null ? null : applied.keyNumber(),
                applied == null ? null : applied.place(),
                mod.channel(),
                mod.qualifies(),
                actor.id()));
      }
    }
    Answer answer =
        new Answer()
            .table(
                question
                    .selection()
                    .withoutFilters()
                    .apply(new Table("values", VALUES, values.stream()), List.of()));
    Table table = new Table("modifiers", MODIFIERS, modifiers.stream());
    return modifiers.isEmpty() ? answer.data(table) : answer.prose("").table(table);
  }

  /** The engine's formula, channel by channel, without the terms that change nothing. */
  private static @Nullable String formula(Trail.Sample sample) {
    Float base = sample.base();
    if (base == null || sample.rebuilt() == null) {
      return null;
    }
    Aggregator aggregator = new Aggregator();
    sample.modifiers().forEach(each -> aggregator.add(each.mod()));
    StringJoiner channels = new StringJoiner("; ").setEmptyValue("no modifiers");
    float value = base;
    for (Aggregator.Terms terms : aggregator.terms(true)) {
      String sum = Words.value(value) + added(terms.add());
      String factors =
          scaled(" * ", terms.multiply())
              + scaled(" / ", terms.divide())
              + scaled(" * ", terms.compound());
      value = terms.apply(value);
      channels.add(
          (terms.override() != null
                  ? "override"
                  : (terms.add() == 0 || factors.isEmpty() ? sum : "(" + sum + ")")
                      + factors
                      + added(terms.addFinal()))
              + " = "
              + Words.value(value));
    }
    return channels.toString();
  }

  private static String added(float term) {
    return term == 0 ? "" : (term < 0 ? " - " : " + ") + Words.value(Math.abs(term));
  }

  private static String scaled(String operator, float factor) {
    return factor == 1 ? "" : operator + Words.value(factor);
  }
}
