package gastrace.cli.query.answer;

import gastrace.cli.history.EndRow;
import gastrace.cli.history.Entry;
import gastrace.cli.history.Field;
import gastrace.cli.history.Key;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** When each activation ended on each side. */
public final class Ends {
  public static final Columns COLUMNS =
      Columns.of(
          "time client key ability ended_first gap_ms client_end server_end cancelled",
          "verdict actor session actor_id");

  private Ends() {}

  public static Answer ends(Question question) {
    Predicate<String> wanted = question.named(Field.ABILITY);
    Map<Key, List<Entry>> ends = new HashMap<>();
    for (EndRow end : question.history().rows(EndRow.KEPT)) {
      ends.computeIfAbsent(end.key(), unused -> new ArrayList<>(2))
          .add(question.events().get(end.event()));
    }
    return question.list(
        "ends",
        COLUMNS,
        question
            .keys()
            .filter(key -> key.isActivation() && wanted.test(String.valueOf(key.ability())))
            .map(key -> ending(key, ends.getOrDefault(key, List.of()))));
  }

  private static Row ending(Key key, List<Entry> ends) {
    Entry client = ends.stream().filter(end -> end.stream().isClient()).findFirst().orElse(null);
    Entry server = ends.stream().filter(end -> !end.stream().isClient()).findFirst().orElse(null);
    Long gap = client == null ? null : Question.millis(client, server);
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
        ends.isEmpty() ? null : first(ends.get(0), client != null && server != null, gap),
        gap == null ? null : (Object) Math.abs(gap),
        client == null ? null : client.time(),
        server == null ? null : server.time(),
        cancelled.isEmpty() ? null : cancelled,
        key.verdict(),
        key.actor(),
        key.session(),
        key.actorId());
  }

  private static @Nullable String first(Entry earliest, boolean onBothSides, @Nullable Long gap) {
    if (!onBothSides) {
      return earliest.stream().side() + "-only";
    } else if (gap == null) {
      return null;
    } else if (gap == 0) {
      return "both";
    }
    return gap > 0 ? "client" : "server";
  }
}
