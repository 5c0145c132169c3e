package gastrace.cli.query.answer;

import gastrace.cli.history.Actor;
import gastrace.cli.history.Entry;
import gastrace.cli.history.Field;
import gastrace.cli.history.Key;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import gastrace.parsers.event.Mention;
import gastrace.rules.engine.Words;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened to a {@link Subject} on one stream.
 *
 * @param source the event whose key it happened under, which may be {@code entry}
 * @param value an attribute's value or a tag's count afterwards
 */
record SubjectChange(
    Entry entry, Entry source, Actor actor, @Nullable String what, @Nullable Object value) {
  static final Columns COLUMNS =
      Columns.of(
          "time stream actor value change key ability verdict place", "client session actor_id");

  /** In match order. */
  static List<SubjectChange> of(Question question, Subject subject) {
    return subject.kinds().stream()
        .flatMap(kind -> question.watched(of(question, kind, subject.name())))
        .sorted(Comparator.comparingInt(change -> change.entry().index()))
        .toList();
  }

  private static Stream<SubjectChange> of(Question question, Mention.Kind kind, String name) {
    return switch (kind) {
      case ATTRIBUTE -> AttributeStory.changesOf(question, name);
      case TAG -> question.eventsOf(actor -> actor.tags().get(name)).map(SubjectChange::ofTag);
      case CUE -> question.eventsOf(actor -> actor.cues().get(name)).map(SubjectChange::ofCue);
      case EFFECT ->
          inCategory(question, "effect.")
              .filter(entry -> entry.has(Field.EFFECT, name))
              .flatMap(entry -> ofEffect(question, entry));
      case ABILITY ->
          inCategory(question, "ability.")
              .filter(entry -> name.equals(entry.ability()))
              .map(SubjectChange::plain);
      case ASSET -> Stream.of();
    };
  }

  private static Stream<Entry> inCategory(Question question, String category) {
    return question
        .watched(question.events().all())
        .filter(entry -> String.valueOf(entry.get(Field.EV)).startsWith(category));
  }

  static SubjectChange ofTag(Entry entry) {
    Entry cause = entry.cause();
    return new SubjectChange(
        entry,
        cause == null ? entry : cause,
        entry.actor(),
        EventList.change(cause),
        entry.get(Field.COUNT));
  }

  private static SubjectChange ofCue(Entry play) {
    String what = (play.is("cue.sent") ? "sent " : "") + play.get(Field.EVENT);
    return new SubjectChange(
        play,
        CueList.sourceOf(play, Entry::keyNumber),
        play.actor(),
        what + " (" + CueList.route(play) + ")",
        null);
  }

  /** A removal is found from its application, because it need not name the effect. */
  private static Stream<SubjectChange> ofEffect(Question question, Entry entry) {
    Entry end = entry.is("effect.applied") ? EffectList.end(question.history(), entry) : null;
    return entry.is("effect.removed")
        ? Stream.of()
        : Stream.concat(
            Stream.of(plain(entry)),
            Stream.ofNullable(end)
                .map(last -> new SubjectChange(last, entry, entry.actor(), "removed", null)));
  }

  private static SubjectChange plain(Entry entry) {
    String kind = String.valueOf(entry.get(Field.EV));
    return new SubjectChange(
        entry,
        entry,
        entry.actor(),
        kind.substring(kind.indexOf('.') + 1)
            + (entry.has(Field.CANCELLED, true) ? " (cancelled)" : "")
            + (entry.get(Field.ORIGIN) == null ? "" : " (" + entry.get(Field.ORIGIN) + ")")
            + Words.after(": ", entry.text(Field.REASON)),
        null);
  }

  /** Its key, and those above that. */
  List<Key> keys() {
    Key key = source.key();
    return key == null ? List.of() : key.lineage();
  }

  /** The client that saw it or, on the server, the one whose actor or key it is. */
  @Nullable String client() {
    String owner = actor.client();
    return source.stream().isClient() || owner == null ? source.client() : owner;
  }

  /** Whether it is one client's view of another's actor. */
  boolean isSeenByOther() {
    String owner = actor.client();
    return source.stream().isClient() && owner != null && !owner.equals(source.stream().name());
  }

  Row row() {
    Key key = source.key();
    Key activation = key == null || key.verdict() != null ? key : key.activation();
    return Row.of(
        entry.time(),
        entry.stream().name(),
        actor.label(),
        value,
        what,
        source.keyNumber(),
        source.keyAbility(),
        activation == null ? null : activation.verdict(),
        entry.place(),
        client(),
        entry.session(),
        actor.id());
  }
}
