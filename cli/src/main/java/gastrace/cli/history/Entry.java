package gastrace.cli.history;

import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.event.TraceStream;
import org.jspecify.annotations.Nullable;

/**
 * One event, unpacked.
 *
 * @param position its time or, where the stream has no times, only its order
 * @param key the client-made key that it belongs to
 */
@SuppressWarnings("ArrayRecordComponent") // Entries are told apart by their index.
public record Entry(
    int index, RecordedStream stream, double position, @Nullable Key key, @Nullable Object[] fields)
    implements EventView {

  @Override
  public @Nullable Double time() {
    return stream.shown(position);
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The array never outlives the process.
  public @Nullable Object get(Field field) {
    return fields[field.ordinal()];
  }

  @Override
  public @Nullable Object keyNumber() {
    return key != null && key.number() != null
        ? key.number()
        : has(Field.KEY, 0L) ? null : get(Field.KEY);
  }

  public Actor actor() {
    return stream.actor(text(Field.ACTOR));
  }

  @Override
  public TraceStream trace() {
    return stream.trace();
  }

  @Override
  public StreamHeader header() {
    return stream.header();
  }

  @Override
  public Session session() {
    return stream.session();
  }

  @Override
  public @Nullable String keyAbility() {
    return key == null ? null : key.servedAbility();
  }

  @Override
  public @Nullable String client() {
    return stream.isClient() ? stream.name() : key != null ? key.client() : actor().clientAt(index);
  }

  @Override
  public @Nullable String actorId() {
    return actor().id();
  }

  @Override
  public @Nullable String actorLabel() {
    return actor().labelAt(index);
  }

  @Override
  public @Nullable Entry cause() {
    return stream.history().cause(index);
  }
}
