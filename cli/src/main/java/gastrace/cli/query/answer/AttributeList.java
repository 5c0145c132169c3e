package gastrace.cli.query.answer;

import gastrace.cli.history.Actor;
import gastrace.cli.history.AttributeHistory;
import gastrace.cli.history.Entry;
import gastrace.cli.history.Field;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Moment;
import gastrace.cli.query.table.Row;
import gastrace.parsers.event.Capability;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every attribute's state at one time. */
public final class AttributeList {
  public static final Columns COLUMNS =
      Columns.of(
          "stream actor attribute base rebuilt observed modifiers",
          "session time client actor_id place");

  static final String LOG_LIMITS =
      "a log does not say whose attribute a value is, so one side's values may mix several actors. From 5.4 it prints no magnitudes either, so nothing is rebuilt. A capture has both";

  private AttributeList() {}

  public static Answer attrs(Question question) {
    Moment at = question.at();
    Predicate<String> wanted = question.named(Field.ATTRIBUTE);
    List<Row> rows = new ArrayList<>();
    for (Actor actor : question.history().actors()) {
      RecordedStream stream = actor.stream();
      double time = at.in(stream.session());
      for (AttributeHistory samples : actor.attributes().values()) {
        AttributeHistory.Sample sample = wanted.test(samples.name()) ? samples.at(time) : null;
        if (sample != null) {
          Entry last = question.events().get(sample.event());
          rows.add(
              Row.of(
                  stream.name(),
                  actor.label(),
                  samples.name(),
                  sample.base(),
                  sample.rebuilt(),
                  sample.observed(),
                  modifierCount(samples, sample),
                  stream.session(),
                  last.time(),
                  actor.client(last),
                  actor.id(),
                  last.place()));
        }
      }
    }
    return question
        .list("attrs", COLUMNS, rows.stream())
        .note(question.unlessShown(Capability.TARGETS, LOG_LIMITS));
  }

  /** Null where a log prints no modifiers, since none seen is then not none. */
  static @Nullable Integer modifierCount(AttributeHistory samples, AttributeHistory.Sample sample) {
    return sample.modifiers().isEmpty()
            && sample.rebuilt() == null
            && !samples.actor().stream().shows(Capability.MAGNITUDES)
        ? null
        : sample.modifiers().size();
  }
}
