package gastrace.cli.query.answer;

import gastrace.cli.history.Entry;
import gastrace.cli.history.Field;
import gastrace.cli.history.History;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Moment;
import gastrace.cli.query.table.Row;
import gastrace.parsers.event.Capability;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every application of an effect. */
public final class EffectList {
  public static final Columns COLUMNS =
      Columns.of(
          "time stream actor effect origin policy key state lasted_ms mods place",
          "until duration tags cues ability session actor_id client");

  private EffectList() {}

  public static Answer effects(Question question) {
    History history = question.history();
    Predicate<String> wanted = question.named(Field.EFFECT);
    Stream<Entry> applied =
        question
            .watched(history.effects().applications().mapToObj(question.events()::get))
            .filter(entry -> wanted.test(String.valueOf(entry.get(Field.EFFECT))));
    if (question.options().containsKey("--at")) {
      Moment at = question.at();
      applied = applied.filter(entry -> isActive(history, entry, at.in(entry.session())));
    }
    return question
        .list("effects", COLUMNS, applied.map(entry -> row(history, entry)))
        .note(
            question.unlessShown(
                Capability.TARGETS,
                "a log does not say which actor an effect is on, and from 5.4 prints no magnitudes"));
  }

  static @Nullable Entry end(History history, Entry applied) {
    return history.events().find(history.effects().endOf(applied.index()));
  }

  static boolean isActive(History history, Entry applied, double time) {
    Entry end = end(history, applied);
    return applied.get(Field.HANDLE) != null
        && applied.position() <= time
        && (end == null || end.position() > time);
  }

  private static Row row(History history, Entry applied) {
    Entry end = end(history, applied);
    String state =
        applied.get(Field.HANDLE) != null
            ? (end == null ? "active" : "removed")
            : !applied.stream().shows(Capability.MAGNITUDES)
                    && !applied.has(Field.POLICY, "instant")
                ? null
                : "executed";
    return Row.of(
        applied.time(),
        applied.stream().name(),
        applied.actor().label(),
        applied.get(Field.EFFECT),
        applied.get(Field.ORIGIN),
        applied.get(Field.POLICY),
        applied.keyNumber(),
        state,
        Question.millis(applied, end),
        applied.get(Field.MODS),
        applied.place(),
        end == null ? null : end.time(),
        applied.get(Field.DURATION),
        applied.get(Field.TAGS),
        applied.get(Field.CUES),
        applied.keyAbility(),
        applied.session(),
        applied.actor().id(),
        applied.client());
  }
}
