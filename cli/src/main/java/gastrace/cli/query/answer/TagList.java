package gastrace.cli.query.answer;

import gastrace.cli.history.Actor;
import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.Field;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Moment;
import gastrace.cli.query.table.Row;
import gastrace.parsers.event.Capability;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tag counts on each side, and what changed them. */
public final class TagList {
  public static final Columns COLUMNS =
      Columns.of("time stream actor tag count by key place", "session client actor_id");
  private static final String LOOSE =
      "\"by\" is the effect that grants the tag and changed in the same frame. Without one, it was a loose tag, an ability's own, or replication";

  private TagList() {}

  public static Answer tags(Question question) {
    Predicate<String> wanted = question.named(Field.TAG);
    Moment at = question.at();
    Events events = question.events();
    List<Entry> latest = new ArrayList<>();
    question
        .history()
        .actors()
        .forEach(
            actor ->
                actor
                    .tags()
                    .forEach(
                        (tag, changes) -> {
                          double time = at.in(actor.stream().session());
                          Entry last =
                              events.find(changes.lastWhere(event -> events.time(event) <= time));
                          if (last != null && wanted.test(tag) && actor.isPresent(time)) {
                            latest.add(last);
                          }
                        }));
    latest.sort(Comparator.comparing(entry -> entry.get(Field.TAG) + " " + entry.actor().id()));
    return list(question, "tags", latest.stream());
  }

  public static Answer tag(Question question) {
    String name = question.name(Field.TAG);
    return list(question, "changes", question.eventsOf(actor -> actor.tags().get(name)))
        .note(LOOSE);
  }

  private static Answer list(Question question, String name, Stream<Entry> changes) {
    return question
        .list(
            name,
            COLUMNS,
            changes.map(
                change -> {
                  Entry cause = question.events().cause(change.index());
                  Actor actor = change.actor();
                  return Row.of(
                      change.time(),
                      change.stream().name(),
                      actor.label(),
                      change.get(Field.TAG),
                      change.get(Field.COUNT),
                      EventList.change(cause),
                      (cause == null ? change : cause).keyNumber(),
                      change.place(),
                      change.stream().session(),
                      actor.client(change),
                      actor.id());
                }))
        .note(
            question.unlessShown(
                Capability.TAGS_AND_EVENTS,
                "engine logs do not show tag counts completely; a capture does"));
  }
}
