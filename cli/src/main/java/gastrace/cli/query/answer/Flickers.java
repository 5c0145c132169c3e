package gastrace.cli.query.answer;

import static java.util.Objects.requireNonNull;

import gastrace.cli.query.history.Entry;
import gastrace.cli.query.history.Events;
import gastrace.cli.query.history.Field;
import gastrace.cli.query.history.Machine;
import gastrace.cli.query.history.Trail;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Values that left a level and soon came back to it on a client. */
public final class Flickers {
  public static final Columns COLUMNS =
      Columns.of(
          "time stream actor attribute from to size lasted_ms by place", "until session actor_id");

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
            question
                .history()
                .actors()
                .filter(actor -> actor.machine().isClient())
                .flatMap(actor -> actor.attributes().values().stream())
                .filter(trail -> wanted.test(trail.name()))
                .flatMap(trail -> find(question, trail, longest).stream()))
        .note(question.ifLogs(AttributeList.LOG_LIMITS));
  }

  private static List<Row> find(Question question, Trail trail, double longest) {
    List<Row> rows = new ArrayList<>();
    Level before = null;
    Level during = null;
    Level pending = null;
    for (int i = 0; i <= trail.size(); i++) {
      question.checkpoint().run();
      Entry entry = i == trail.size() ? null : question.events().get(trail.event(i));
      if (pending != null
          && (entry == null
              || !Objects.equals(entry.get(Field.FRAME), pending.entry().get(Field.FRAME)))) {
        if (during == null || during.value() != pending.value()) {
          boolean back =
              before != null
                  && during != null
                  && before.value() == pending.value()
                  && pending.entry().position() - during.entry().position() <= longest;
          if (back) {
            rows.add(row(question.events(), trail, requireNonNull(during), pending));
          }
          before = back ? null : during;
          during = pending;
        }
        pending = null;
      }
      if (entry != null && entry.get(Field.CURRENT) instanceof Float value) {
        pending = new Level(entry, value);
      }
    }
    return rows;
  }

  private static Row row(Events events, Trail trail, Level during, Level after) {
    Entry start = during.entry();
    Machine machine = start.machine();
    Entry cause = events.cause(start.index());
    return Row.of(
        start.time(),
        machine.name(),
        trail.actor().label(),
        trail.name(),
        after.value(),
        during.value(),
        during.value() - after.value(),
        Question.millis(start, after.entry()),
        cause == null ? start.get(Field.CAUSE) : EventList.change(cause),
        start.place(),
        after.entry().time(),
        machine.session().number(),
        trail.actor().id());
  }
}
