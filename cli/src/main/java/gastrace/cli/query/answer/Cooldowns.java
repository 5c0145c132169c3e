package gastrace.cli.query.answer;

import gastrace.cli.history.Entry;
import gastrace.cli.history.Field;
import gastrace.cli.history.History;
import gastrace.cli.history.Key;
import gastrace.cli.history.LifetimeRow;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How long each predicted cooldown lasted on each side. */
public final class Cooldowns {
  public static final Columns COLUMNS =
      Columns.of(
          "time client key ability effect duration client_ms server_ms extra_ms",
          "actor session actor_id place");

  private Cooldowns() {}

  public static Answer cooldowns(Question question) {
    Predicate<String> named = question.named(Field.EFFECT);
    return question.list(
        "cooldowns",
        COLUMNS,
        question
            .rows(LifetimeRow.KEPT)
            .filter(
                row -> question.arguments().isEmpty() ? row.isCooldown() : named.test(row.effect()))
            .sorted(Comparator.comparingInt(row -> row.key().id()))
            .map(row -> cooldown(question.history(), row)));
  }

  private static Row cooldown(History history, LifetimeRow row) {
    Key key = row.key();
    List<Entry> copies = row.applications().stream().map(history.events()::get).toList();
    Entry first = copies.get(0);
    Long client =
        lasted(history, copies.stream().filter(copy -> copy.stream() == key.stream()).toList());
    Long server =
        lasted(history, copies.stream().filter(copy -> !copy.stream().isClient()).toList());
    return Row.of(
        first.time(),
        key.client(),
        key.number(),
        key.servedAbility(),
        first.get(Field.EFFECT),
        first.get(Field.DURATION),
        client,
        server,
        client == null || server == null ? null : (Object) (client - server),
        key.actor(),
        key.session(),
        key.actorId(),
        first.place());
  }

  /** From the first copy's application to the last one's removal; null while one is active. */
  private static @Nullable Long lasted(History history, List<Entry> copies) {
    Entry last = null;
    for (Entry copy : copies) {
      Entry end = EffectList.end(history, copy);
      if (end == null) {
        return null;
      }
      last = last == null || end.index() > last.index() ? end : last;
    }
    return last == null ? null : Question.millis(copies.get(0), last);
  }
}
