package gastrace.cli.history;

import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.event.TraceStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a row of {@code events} shows of an event, whether it was kept or is only passing. */
public sealed interface EventView permits Entry, LiveEvent {
  @Nullable Object get(Field field);

  /** Null if the stream has no times. */
  @Nullable Double time();

  TraceStream trace();

  StreamHeader header();

  /** The cell of the {@code session} column. */
  Object session();

  /** The number of its key, or of a key that has no ledger, such as the server's own. */
  @Nullable Object keyNumber();

  /** The ability that its key works for. */
  @Nullable String keyAbility();

  /**
   * The cell that names its stream if that is a client's, else the client whose key or actor it is
   * about.
   */
  @Nullable Object client();

  @Nullable String actorId();

  @Nullable String actorLabel();

  /** For a cue's play, the event that the model matched it to. */
  @Nullable EventView cause();

  default @Nullable String text(Field field) {
    return get(field) instanceof String text ? text : null;
  }

  default boolean has(Field field, Object value) {
    return value.equals(get(field));
  }

  /** A capture may leave the ability out of a verdict, where the key tells it. */
  default @Nullable String ability() {
    return get(Field.ABILITY) instanceof String own ? own : keyAbility();
  }

  default boolean is(String kind) {
    return has(Field.EV, kind);
  }

  /** The items of a list field. */
  default List<String> items(Field field) {
    String joined = text(field);
    return joined == null || joined.isEmpty()
        ? List.of()
        : List.of(joined.split(Flat.SEPARATOR, -1));
  }

  default long line() {
    return (Long) Objects.requireNonNull(get(Field.LINE));
  }

  /** As {@code FILE:LINE}. */
  default String place() {
    return trace().path() + ":" + line();
  }
}
