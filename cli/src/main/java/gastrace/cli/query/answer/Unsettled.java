package gastrace.cli.query.answer;

import gastrace.cli.history.Field;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import java.util.List;
import java.util.stream.Stream;

/** The keys that were never resolved, or whose predictions are still applied. */
public final class Unsettled {
  public static final Columns COLUMNS =
      Columns.of("client key ability verdict state still_applied time", "actor session actor_id");

  private Unsettled() {}

  public static Answer unsettled(Question question) {
    return question.list(
        "unsettled",
        COLUMNS,
        question
            .keys()
            .flatMap(
                key -> {
                  List<String> left =
                      question.events().of(key).stream()
                          .filter(
                              step ->
                                  step.is("effect.applied")
                                      && step.has(Field.ORIGIN, "predicted")
                                      && EffectList.isActive(
                                          question.history(), step, Double.POSITIVE_INFINITY))
                          .map(
                              step ->
                                  step.get(Field.EFFECT)
                                      + (step.get(Field.MODS) == null
                                          ? ""
                                          : " (" + step.get(Field.MODS) + ")"))
                          .toList();
                  return left.isEmpty() && !"unresolved".equals(key.state())
                      ? Stream.of()
                      : Stream.of(
                          Row.of(
                              key.client(),
                              key.number(),
                              KeyList.ability(key),
                              key.verdict(),
                              key.state(),
                              left.isEmpty() ? null : String.join(", ", left),
                              key.time(),
                              key.actor(),
                              key.session().number(),
                              key.actorId()));
                }));
  }
}
