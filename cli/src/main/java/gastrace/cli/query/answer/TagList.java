package gastrace.cli.query.answer;

import gastrace.cli.history.Actor;
import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.Field;
import gastrace.cli.history.Ints;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Moment;
import gastrace.cli.query.table.Row;
import gastrace.parsers.event.Capability;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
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
    for (Actor actor : question.history().actors()) {
      double time = at.in(actor.stream().session());
      for (Map.Entry<String, Ints> tag : actor.tags().entrySet()) {
        Entry last = events.find(tag.getValue().lastWhere(event -> events.time(event) <= time));
        if (last != null && wanted.test(tag.getKey()) && actor.isPresent(time)) {
          latest.add(last);
        }
      }
    }
    latest.sort(Comparator.comparing(entry -> entry.get(Field.TAG) + " " + entry.actor().id()));
    return list(question, "tags", latest.stream());
  }

  public static Answer tag(Question question) {
    String name = question.name(Field.TAG);
    return list(question, "changes", question.eventsOf(actor -> actor.tags().get(name)))
        .note(LOOSE);
  }

  private static Answer list(Question question, String name, Stream<Entry> changes) {
    String limits = "engine logs do not show tag counts completely; a capture does";
    return question
        .list(name, COLUMNS, changes.map(TagList::row))
        .note(question.unlessShown(Capability.TAGS_AND_EVENTS, limits));
  }

  private static Row row(Entry entry) {
    SubjectChange change = SubjectChange.ofTag(entry);
    Actor actor = change.actor();
    return Row.of(
        entry.time(),
        entry.stream().name(),
        actor.label(),
        entry.get(Field.TAG),
        change.value(),
        change.what(),
        change.source().keyNumber(),
        entry.place(),
        entry.session(),
        actor.client(entry),
        actor.id());
  }
}
