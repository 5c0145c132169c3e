package gastrace.cli.query.answer;

import gastrace.cli.query.history.Entry;
import gastrace.cli.query.history.Events;
import gastrace.cli.query.history.Field;
import gastrace.cli.query.history.History;
import gastrace.cli.query.history.Key;
import gastrace.cli.query.history.Machine;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.input.NamePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What clients predicted under their keys, beside what the server did. */
public final class Predictions {
  public static final Columns COLUMNS =
      Columns.of(
          "time client key ability effect acked server reason place",
          "verdict actor session actor_id");
  public static final Columns UNSETTLED =
      Columns.of("client key ability verdict state still_applied time", "actor session actor_id");
  public static final Columns COOLDOWNS =
      Columns.of(
          "time client key ability effect duration client_ms server_ms extra_ms",
          "actor session actor_id place");
  public static final Columns ENDS =
      Columns.of(
          "time client key ability ended_first gap_ms client_end server_end cancelled",
          "verdict actor session actor_id");

  private Predictions() {}

  public static Answer predictions(Question question) {
    return question.list(
        "predictions",
        COLUMNS,
        keys(question).flatMap(key -> predictions(question.events(), key).stream()));
  }

  private static Stream<Key> keys(Question question) {
    return question.watched(question.events().keys().stream());
  }

  private static boolean isPrediction(Entry step) {
    return step.is("effect.applied") && step.has(Field.ORIGIN, "predicted");
  }

  private static List<Row> predictions(Events events, Key key) {
    List<Entry> steps = events.of(key);
    List<Entry> answers =
        new ArrayList<>(
            steps.stream()
                .filter(
                    step ->
                        !step.machine().isClient()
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

  private static boolean sameEffect(Entry one, Entry other) {
    return Objects.equals(one.get(Field.EFFECT), other.get(Field.EFFECT))
        && (one.actor().id() == null
            || other.actor().id() == null
            || Objects.equals(one.actor().id(), other.actor().id()));
  }

  /** Null where the server's silence proves nothing. */
  private static @Nullable String withoutAnswer(
      Events events, Key key, List<Entry> steps, Entry predicted) {
    Machine server = key.session().server();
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
    double until = predicted.position() + predicted.machine().settleTime();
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

  public static Answer unsettled(Question question) {
    return question.list(
        "unsettled",
        UNSETTLED,
        keys(question)
            .flatMap(
                key -> {
                  List<String> left =
                      question.events().of(key).stream()
                          .filter(
                              step ->
                                  isPrediction(step)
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
        COOLDOWNS,
        keys(question)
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
                                          other.index() < step.index() && sameEffect(other, step)))
                      .map(
                          first ->
                              cooldown(
                                  question.history(),
                                  key,
                                  applied.stream()
                                      .filter(step -> sameEffect(step, first))
                                      .toList()));
                }));
  }

  private static Row cooldown(History history, Key key, List<Entry> copies) {
    Entry first = copies.get(0);
    Long client =
        lasted(history, copies.stream().filter(copy -> copy.machine() == key.machine()).toList());
    Long server =
        lasted(history, copies.stream().filter(copy -> !copy.machine().isClient()).toList());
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

  public static Answer ends(Question question) {
    Predicate<String> wanted = question.named(Field.ABILITY);
    return question.list(
        "ends",
        ENDS,
        keys(question)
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
    Entry client = ends.stream().filter(end -> end.machine().isClient()).findFirst().orElse(null);
    Entry server = ends.stream().filter(end -> !end.machine().isClient()).findFirst().orElse(null);
    Long gap = client == null ? null : Question.millis(client, server);
    String first =
        ends.isEmpty()
            ? null
            : client == null || server == null
                ? ends.get(0).machine().side() + "-only"
                : gap == null ? null : gap == 0 ? "both" : gap > 0 ? "client" : "server";
    String cancelled =
        ends.stream()
            .filter(end -> end.has(Field.CANCELLED, true))
            .map(end -> end.machine().side())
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
