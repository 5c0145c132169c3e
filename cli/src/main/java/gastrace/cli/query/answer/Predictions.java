package gastrace.cli.query.answer;

import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.Field;
import gastrace.cli.history.Key;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import gastrace.parsers.event.EventCategory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What clients predicted under their keys, beside what the server did. */
public final class Predictions {
  public static final Columns COLUMNS =
      Columns.of(
          "time client key ability effect acked server reason place",
          "verdict actor session actor_id");

  private Predictions() {}

  public static Answer predictions(Question question) {
    return question.list(
        "predictions",
        COLUMNS,
        question.keys().flatMap(key -> predictions(question.events(), key).stream()));
  }

  static boolean isPrediction(Entry step) {
    return step.is("effect.applied") && step.has(Field.ORIGIN, "predicted");
  }

  private static List<Row> predictions(Events events, Key key) {
    List<Entry> steps = events.of(key);
    List<Entry> answers =
        new ArrayList<>(
            steps.stream()
                .filter(
                    step ->
                        !step.stream().isClient()
                            && step.get(Field.EFFECT) != null
                            && !step.is("effect.removed")
                            && !step.is("attribute"))
                .toList());
    List<Row> rows = new ArrayList<>();
    for (Entry predicted : steps.stream().filter(Predictions::isPrediction).toList()) {
      Entry answer =
          answers.stream().filter(step -> sameEffect(step, predicted)).findFirst().orElse(null);
      answers.remove(answer);
      rows.add(
          Row.of(
              predicted.time(),
              key.client(),
              key.number(),
              KeyList.ability(key),
              predicted.get(Field.EFFECT),
              key.isAcked(),
              answer != null
                  ? (answer.is("effect.blocked") ? "blocked" : "applied")
                  : withoutAnswer(events, key, steps, predicted),
              answer != null ? answer.get(Field.REASON) : key.reason(),
              predicted.place(),
              key.verdict(),
              predicted.actor().label(),
              key.session().number(),
              predicted.actor().id()));
    }
    return rows;
  }

  static boolean sameEffect(Entry one, Entry other) {
    return Objects.equals(one.get(Field.EFFECT), other.get(Field.EFFECT))
        && (one.actor().id() == null
            || other.actor().id() == null
            || Objects.equals(one.actor().id(), other.actor().id()));
  }

  /** Null where the server's silence proves nothing. */
  private static @Nullable String withoutAnswer(
      Events events, Key key, List<Entry> steps, Entry predicted) {
    RecordedStream server = key.session().server();
    if (key.isRejected()) {
      return "rejected";
    } else if (steps.stream()
        .anyMatch(
            step ->
                step.is("effect.applied")
                    && step.has(Field.ORIGIN, "replicated")
                    && sameEffect(step, predicted))) {
      return "applied";
    } else if (server == null || !server.records(EventCategory.EFFECTS)) {
      return null;
    }
    double until = predicted.position() + predicted.stream().settleTime();
    List<Entry> nearby =
        events
            .between(key.session(), predicted.position(), until, server)
            .mapToObj(events::get)
            .toList();
    for (Entry step : nearby) {
      if (step.key() == null
          && sameEffect(step, predicted)
          && (step.is("effect.applied") || step.is("effect.blocked"))) {
        return step.is("effect.blocked") ? "blocked" : "applied-without-key";
      }
    }
    return until > server.lastTime()
            || predicted.position() < server.firstTime()
            || nearby.stream().anyMatch(step -> step.is("dropped"))
        ? null
        : "nothing";
  }
}
