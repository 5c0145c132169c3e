package gastrace.cli.query.answer;

import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.Field;
import gastrace.cli.history.Key;
import gastrace.cli.history.PredictionRow;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import gastrace.parsers.model.effect.EffectOutcome;
import java.util.Comparator;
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
        question
            .rows(PredictionRow.KEPT)
            .sorted(
                Comparator.comparingInt((PredictionRow row) -> row.key().id())
                    .thenComparingInt(PredictionRow::prediction))
            .map(row -> row(question.events(), row)));
  }

  private static Row row(Events events, PredictionRow row) {
    Key key = row.key();
    Entry predicted = events.get(row.prediction());
    Entry onServer = events.find(row.onServer());
    return Row.of(
        predicted.time(),
        key.client(),
        key.number(),
        key.servedAbility(),
        predicted.get(Field.EFFECT),
        key.isAcked(),
        label(row.answer()),
        onServer != null ? onServer.get(Field.REASON) : key.reason(),
        predicted.place(),
        key.verdict(),
        predicted.actor().label(),
        key.session(),
        predicted.actor().id());
  }

  private static @Nullable String label(EffectOutcome.Answer answer) {
    return switch (answer) {
      case APPLIED -> "applied";
      case APPLIED_WITHOUT_KEY -> "applied-without-key";
      case BLOCKED -> "blocked";
      case REJECTED -> "rejected";
      case NOTHING -> "nothing";
      case UNKNOWN -> null;
    };
  }
}
