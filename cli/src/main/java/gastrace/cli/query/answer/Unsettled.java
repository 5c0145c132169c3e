package gastrace.cli.query.answer;

import gastrace.cli.history.Entry;
import gastrace.cli.history.Field;
import gastrace.cli.history.Key;
import gastrace.cli.history.LeftoverRow;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys that were never resolved, or whose predictions are still applied. */
public final class Unsettled {
  public static final Columns COLUMNS =
      Columns.of("client key ability verdict state still_applied time", "actor session actor_id");

  private Unsettled() {}

  public static Answer unsettled(Question question) {
    Set<Integer> leftovers =
        question.history().rows(LeftoverRow.KEPT).stream()
            .map(LeftoverRow::applied)
            .collect(Collectors.toSet());
    return question.list(
        "unsettled",
        COLUMNS,
        question.keys().flatMap(key -> row(key, stillApplied(question, key, leftovers))));
  }

  /** Once a key is resolved, only what the model found left over counts. */
  private static List<String> stillApplied(Question question, Key key, Set<Integer> leftovers) {
    boolean resolved = !Double.isNaN(key.resolvedAt());
    return question.events().of(key).stream()
        .filter(
            step ->
                resolved ? leftovers.contains(step.index()) : step.has(Field.ORIGIN, "predicted"))
        .filter(step -> EffectList.isActive(question.history(), step, Double.POSITIVE_INFINITY))
        .map(Unsettled::describe)
        .toList();
  }

  private static String describe(Entry applied) {
    Object mods = applied.get(Field.MODS);
    return applied.get(Field.EFFECT) + (mods == null ? "" : " (" + mods + ")");
  }

  private static Stream<Row> row(Key key, List<String> left) {
    if (left.isEmpty() && !"unresolved".equals(key.state())) {
      return Stream.of();
    }
    return Stream.of(
        Row.of(
            key.client(),
            key.number(),
            key.servedAbility(),
            key.verdict(),
            key.state(),
            left.isEmpty() ? null : String.join(", ", left),
            key.time(),
            key.actor(),
            key.session(),
            key.actorId()));
  }
}
