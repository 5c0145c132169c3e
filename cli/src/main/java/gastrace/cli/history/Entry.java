package gastrace.cli.history;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One event, unpacked. */
public final class Entry {
  private final int index;
  private final RecordedStream stream;
  private final double time;
  private final @Nullable Key key;
  private final @Nullable Object[] fields;

  Entry(
      int index, RecordedStream stream, double time, @Nullable Key key, @Nullable Object[] fields) {
    this.index = index;
    this.stream = stream;
    this.time = time;
    this.key = key;
    this.fields = fields;
  }

  public int index() {
    return index;
  }

  public RecordedStream stream() {
    return stream;
  }

  /** Where the stream has no times, this only gives the order. */
  public double position() {
    return time;
  }

  /** Null if the stream has no times. */
  public @Nullable Double time() {
    return stream.shown(time);
  }

  /** The client-made key that it belongs to. */
  public @Nullable Key key() {
    return key;
  }

  @SuppressWarnings("EnumOrdinal") // The array never outlives the process.
  public @Nullable Object get(Field field) {
    return fields[field.ordinal()];
  }

  public @Nullable String text(Field field) {
    return get(field) instanceof String text ? text : null;
  }

  public boolean has(Field field, Object value) {
    return value.equals(get(field));
  }

  public boolean is(String kind) {
    return has(Field.EV, kind);
  }

  /** The items of a list field. */
  public List<String> items(Field field) {
    String joined = text(field);
    return joined == null || joined.isEmpty()
        ? List.of()
        : List.of(joined.split(Flat.SEPARATOR, -1));
  }

  /** The number of its key, or of a key that has no ledger, such as the server's own. */
  public @Nullable Object keyNumber() {
    return key != null && key.number() != null
        ? key.number()
        : has(Field.KEY, 0L) ? null : get(Field.KEY);
  }

  public Actor actor() {
    return stream.actor(text(Field.ACTOR));
  }

  public long line() {
    return (Long) requireNonNull(get(Field.LINE));
  }

  /** As {@code FILE:LINE}. */
  public String place() {
    return stream.path() + ":" + line();
  }
}
