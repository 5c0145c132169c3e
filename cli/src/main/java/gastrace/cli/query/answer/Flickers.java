package gastrace.cli.query.answer;

import gastrace.cli.history.AttributeHistory;
import gastrace.cli.history.Entry;
import gastrace.cli.history.Field;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import gastrace.parsers.event.Capability;
import gastrace.parsers.model.state.FlickerDetector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Values that left a level and soon came back to it on a client. */
public final class Flickers {
  public static final Columns COLUMNS =
      Columns.of(
          "time stream actor attribute from to size lasted_ms by place",
          "until session actor_id client");

  /** The value with which a frame ended. */
  private record Level(Entry entry, float value) {}

  private Flickers() {}

  public static Answer flickers(Question question) {
    Predicate<String> wanted = question.named(Field.ATTRIBUTE);
    double longest = question.seconds("--within", 1);
    return question
        .list(
            "flickers",
            COLUMNS,
            question.history().actors().stream()
                .filter(actor -> actor.stream().isClient())
                .flatMap(actor -> actor.attributes().values().stream())
                .filter(samples -> wanted.test(samples.name()))
                .flatMap(samples -> find(question, samples, longest).stream()))
        .note(question.unlessShown(Capability.TARGETS, AttributeList.LOG_LIMITS));
  }

  private static List<Row> find(Question question, AttributeHistory samples, double longest) {
    List<Row> rows = new ArrayList<>();
    FlickerDetector<Level> detector =
        new FlickerDetector<>(
            question.history().tolerance(),
            (away, back) ->
                back.entry().position() - away.entry().position() <= longest
                    && rows.add(row(samples, away, back)));
    Level latest = null;
    for (int i = 0; i < samples.size(); i++) {
      question.checkpoint().run();
      Entry entry = question.events().get(samples.event(i));
      if (entry.get(Field.CURRENT) instanceof Float value) {
        if (latest != null
            && !Objects.equals(entry.get(Field.FRAME), latest.entry().get(Field.FRAME))) {
          detector.endFrame(latest, latest.value());
        }
        latest = new Level(entry, value);
      }
    }
    if (latest != null) {
      detector.endFrame(latest, latest.value());
    }
    return rows;
  }

  private static Row row(AttributeHistory samples, Level during, Level after) {
    Entry start = during.entry();
    RecordedStream stream = start.stream();
    Entry cause = start.cause();
    return Row.of(
        start.time(),
        stream.name(),
        samples.actor().label(),
        samples.name(),
        after.value(),
        during.value(),
        during.value() - after.value(),
        Question.millis(start, after.entry()),
        cause == null ? start.get(Field.CAUSE) : EventList.change(cause),
        start.place(),
        after.entry().time(),
        stream.session(),
        samples.actor().id(),
        stream.name());
  }
}
