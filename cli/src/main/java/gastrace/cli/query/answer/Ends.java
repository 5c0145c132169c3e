package gastrace.cli.query.answer;

import gastrace.cli.history.Entry;
import gastrace.cli.history.Field;
import gastrace.cli.history.Key;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** When each activation ended on each side. */
public final class Ends {
  public static final Columns COLUMNS =
      Columns.of(
          "time client key ability ended_first gap_ms client_end server_end cancelled",
          "verdict actor session actor_id");

  private Ends() {}

  public static Answer ends(Question question) {
    Predicate<String> wanted = question.named(Field.ABILITY);
    return question.list(
        "ends",
        COLUMNS,
        question
            .keys()
            .filter(key -> key.isActivation() && wanted.test(String.valueOf(key.ability())))
            .map(
                key ->
                    ending(
                        key,
                        question.events().of(key).stream()
                            .filter(step -> step.is("ability.ended"))
                            .toList())));
  }

  private static Row ending(Key key, List<Entry> ends) {
    Entry client = ends.stream().filter(end -> end.stream().isClient()).findFirst().orElse(null);
    Entry server = ends.stream().filter(end -> !end.stream().isClient()).findFirst().orElse(null);
    Long gap = client == null ? null : Question.millis(client, server);
    String first =
        ends.isEmpty()
            ? null
            : client == null || server == null
                ? ends.get(0).stream().side() + "-only"
                : gap == null ? null : gap == 0 ? "both" : gap > 0 ? "client" : "server";
    String cancelled =
        ends.stream()
            .filter(end -> end.has(Field.CANCELLED, true))
            .map(end -> end.stream().side())
            .distinct()
            .collect(Collectors.joining(", "));
    return Row.of(
        key.time(),
        key.client(),
        key.number(),
        key.ability(),
        first,
        gap == null ? null : (Object) Math.abs(gap),
        client == null ? null : client.time(),
        server == null ? null : server.time(),
        cancelled.isEmpty() ? null : cancelled,
        key.verdict(),
        key.actor(),
        key.session().number(),
        key.actorId());
  }
}
