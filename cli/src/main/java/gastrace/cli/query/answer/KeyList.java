package gastrace.cli.query.answer;

import gastrace.cli.history.Key;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;

/** One row for each client-made key. */
public final class KeyList {
  public static final Columns COLUMNS =
      Columns.of(
          "client key parent actor ability verdict reason catch_up session time rtt_ms state",
          "rtt_band resolved acked check activation actor_id id");

  private static final int BAND_MILLIS = 50;

  private KeyList() {}

  public static Answer keys(Question question) {
    return question.list("keys", COLUMNS, question.events().keys().stream().map(KeyList::row));
  }

  static Row row(Key key) {
    Key parent = key.parent();
    Key activation = key.activation();
    RecordedStream client = key.stream();
    Long trip = Question.millis(key.roundTrip());
    return Row.of(
        key.client(),
        key.number(),
        parent == null ? null : parent.number(),
        key.actor(),
        key.ability(),
        key.verdict(),
        key.reason(),
        key.catchUp(),
        key.session(),
        key.time(),
        trip,
        key.state(),
        trip == null ? null : trip / BAND_MILLIS * BAND_MILLIS,
        client == null ? null : client.shown(key.resolvedAt()),
        key.isAcked(),
        key.check(),
        activation == null ? null : activation.number(),
        key.actorId(),
        key.id());
  }
}
