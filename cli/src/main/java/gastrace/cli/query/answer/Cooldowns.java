package gastrace.cli.query.answer;

import gastrace.cli.history.Entry;
import gastrace.cli.history.Field;
import gastrace.cli.history.History;
import gastrace.cli.history.Key;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import gastrace.parsers.input.NamePattern;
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
    Predicate<Entry> wanted =
        step ->
            question.arguments().isEmpty()
                ? new NamePattern("*cooldown*")
                    .matches(step.get(Field.EFFECT) + " " + step.get(Field.TAGS))
                : named.test(String.valueOf(step.get(Field.EFFECT)));
    return question.list(
        "cooldowns",
        COLUMNS,
        question
            .keys()
            .flatMap(
                key -> {
                  List<Entry> applied =
                      question.events().of(key).stream()
                          .filter(
                              step ->
                                  step.is("effect.applied")
                                      && step.get(Field.HANDLE) != null
                                      && wanted.test(step))
                          .toList();
                  return applied.stream()
                      .filter(
                          step ->
                              applied.stream()
                                  .noneMatch(
                                      other ->
                                          other.index() < step.index()
                                              && Predictions.sameEffect(other, step)))
                      .map(
                          first ->
                              cooldown(
                                  question.history(),
                                  key,
                                  applied.stream()
                                      .filter(step -> Predictions.sameEffect(step, first))
                                      .toList()));
                }));
  }

  private static Row cooldown(History history, Key key, List<Entry> copies) {
    Entry first = copies.get(0);
    Long client =
        lasted(history, copies.stream().filter(copy -> copy.stream() == key.stream()).toList());
    Long server =
        lasted(history, copies.stream().filter(copy -> !copy.stream().isClient()).toList());
    return Row.of(
        first.time(),
        key.client(),
        key.number(),
        KeyList.ability(key),
        first.get(Field.EFFECT),
        first.get(Field.DURATION),
        client,
        server,
        client == null || server == null ? null : (Object) (client - server),
        key.actor(),
        key.session().number(),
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
