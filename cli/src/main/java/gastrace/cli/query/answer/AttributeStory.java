package gastrace.cli.query.answer;

import gastrace.cli.history.Actor;
import gastrace.cli.history.AttributeHistory;
import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.Field;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Moment;
import gastrace.cli.query.table.Row;
import gastrace.cli.query.table.Table;
import gastrace.parsers.aggregator.Aggregator;
import gastrace.parsers.event.Capability;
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

  private record Point(AttributeHistory samples, int index) {}

  private AttributeStory() {}

  public static Answer attr(Question question) {
    String name = question.name(Field.ATTRIBUTE);
    List<AttributeHistory> histories = histories(question, name);
    Answer answer =
        question.options().containsKey("--at")
            ? arithmetic(question, histories)
            : changes(question, histories);
    return answer.note(question.unlessShown(Capability.TARGETS, AttributeList.LOG_LIMITS));
  }

  private static List<AttributeHistory> histories(Question question, String name) {
    return question.history().actors().stream()
        .flatMap(actor -> Stream.ofNullable(actor.attributes().get(name)))
        .toList();
  }

  private static Stream<Point> points(Events events, List<AttributeHistory> histories) {
    return histories.stream()
        .flatMap(
            samples ->
                IntStream.range(0, samples.size()).mapToObj(index -> new Point(samples, index)))
        .sorted(Comparator.comparingInt(point -> point.samples().event(point.index())))
        .filter(point -> !isOvertaken(events, point));
  }

  private static Answer changes(Question question, List<AttributeHistory> histories) {
    Events events = question.events();
    return question.list(
        "changes",
        COLUMNS,
        points(events, histories)
            .map(point -> row(events, point.samples(), point.samples().get(point.index()))));
  }

  static Stream<SubjectChange> changesOf(Question question, String name) {
    Events events = question.events();
    return points(events, histories(question, name))
        .map(point -> change(events, point.samples().actor(), point.samples().get(point.index())));
  }

  private static SubjectChange change(Events events, Actor actor, AttributeHistory.Sample sample) {
    Entry entry = events.get(sample.event());
    Entry cause =
        entry.get(Field.ATTRIBUTE) == null && entry.get(Field.EFFECT) != null
            ? entry
            : events.cause(sample.event());
    return new SubjectChange(
        entry,
        cause == null ? entry : cause,
        actor,
        cause == null ? entry.text(Field.CAUSE) : EventList.change(cause),
        entry.get(Field.ATTRIBUTE) == null && sample.rebuilt() != null
            ? sample.rebuilt()
            : sample.observed());
  }

  /** An effect and the value that it caused are one change, which the value's row shows. */
  private static boolean isOvertaken(Events events, Point point) {
    AttributeHistory samples = point.samples();
    Entry cause =
        point.index() + 1 < samples.size() ? events.cause(samples.event(point.index() + 1)) : null;
    return cause != null && cause.index() == samples.event(point.index());
  }

  private static Row row(Events events, AttributeHistory samples, AttributeHistory.Sample sample) {
    SubjectChange change = change(events, samples.actor(), sample);
    Entry entry = change.entry();
    Actor actor = samples.actor();
    RecordedStream stream = actor.stream();
    return Row.of(
        entry.time(),
        stream.name(),
        actor.label(),
        sample.base(),
        sample.rebuilt(),
        sample.observed(),
        AttributeList.modifierCount(samples, sample),
        change.what(),
        change.source().keyNumber(),
        entry.place(),
        stream.session(),
        actor.client(change.source()),
        samples.name(),
        actor.id());
  }

  private static Answer arithmetic(Question question, List<AttributeHistory> histories) {
    Events events = question.events();
    Moment at = question.at();
    Predicate<Row> filters = question.filters(COLUMNS);
    List<Row> values = new ArrayList<>();
    List<Row> modifiers = new ArrayList<>();
    List<AttributeHistory> paired =
        histories.stream()
            .sorted(
                Comparator.comparingInt(
                        (AttributeHistory samples) -> samples.actor().stream().session().number())
                    .thenComparing(samples -> String.valueOf(samples.actor().id()))
                    .thenComparing(samples -> !samples.actor().stream().isClient()))
            .toList();
    for (AttributeHistory samples : paired) {
      Actor actor = samples.actor();
      RecordedStream stream = actor.stream();
      AttributeHistory.Sample sample = samples.at(at.in(stream.session()));
      if (sample == null || !filters.test(row(events, samples, sample))) {
        continue;
      }
      values.add(
          Row.of(
              stream.name(),
              actor.label(),
              sample.base(),
              sample.rebuilt(),
              sample.observed(),
              formula(sample),
              stream.session(),
              samples.name(),
              actor.id(),
              events.get(sample.event()).place()));
      for (AttributeHistory.Contribution each : sample.modifiers()) {
        Entry applied = events.find(each.appliedBy());
        Aggregator.Mod mod = each.mod();
        modifiers.add(
            Row.of(
                stream.name(),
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
    Answer answer = new Answer().table(question.arranged("values", VALUES, values.stream()));
    Table table = new Table("modifiers", MODIFIERS, modifiers.stream());
    return modifiers.isEmpty() ? answer.data(table) : answer.prose("").table(table);
  }

  /** The engine's formula, channel by channel, without the terms that change nothing. */
  private static @Nullable String formula(AttributeHistory.Sample sample) {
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
