package gastrace.cli.history;

import gastrace.parsers.ledger.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every event of a trace in match order, known by its index. */
public final class Events {
  /** In place of an index. */
  public static final int NONE = -1;

  private final PackedFields packed = new PackedFields();
  private final List<RecordedStream> streams = new ArrayList<>();
  private final List<Key> keys = new ArrayList<>();
  private final Ints streamOf = new Ints();
  private final Ints keyOf = new Ints();
  private final Ints nextOfKey = new Ints();
  private final Ints causeOf = new Ints();
  private final BitSet ambiguous = new BitSet();

  int register(RecordedStream stream) {
    streams.add(stream);
    return streams.size() - 1;
  }

  int add(RecordedStream stream, Step step, @Nullable Key key, Map<Field, Object> fields) {
    int event = size();
    packed.add(step.time(), fields);
    ambiguous.set(event, step.ambiguous());
    streamOf.add(stream.index);
    keyOf.add(key == null ? NONE : key.index);
    nextOfKey.add(NONE);
    causeOf.add(NONE);
    if (key != null) {
      if (key.lastEvent == NONE) {
        key.firstEvent = event;
      } else {
        nextOfKey.set(key.lastEvent, event);
      }
      key.lastEvent = event;
    }
    return event;
  }

  void explain(int event, int cause) {
    causeOf.set(event, cause);
  }

  boolean isFull() {
    return packed.isFull();
  }

  public int size() {
    return streamOf.size();
  }

  /** In the order that they were first seen. */
  public List<Key> keys() {
    return keys;
  }

  public List<RecordedStream> streams() {
    return streams;
  }

  /** To the millisecond. Where a stream has no times, this only gives the order. */
  public double time(int event) {
    return packed.millis(event) / 1000.0;
  }

  /** To a tenth of a millisecond, for drawing; NaN for {@link #NONE}. */
  public double fineTime(int event) {
    return event == NONE ? Double.NaN : packed.tenthsOfMillis(event) / 1e4;
  }

  /** Whether it may as well belong to another client's key of the same number. */
  public boolean isAmbiguous(int event) {
    return ambiguous.get(event);
  }

  public Entry get(int event) {
    int key = keyOf.get(event);
    return new Entry(
        event,
        streams.get(streamOf.get(event)),
        time(event),
        key == NONE ? null : keys.get(key),
        packed.fields(event));
  }

  public Stream<Entry> all() {
    return IntStream.range(0, size()).mapToObj(this::get);
  }

  public @Nullable Entry find(int event) {
    return event < 0 ? null : get(event);
  }

  /**
   * The event that, by its place in the frame, seems to have changed this value or tag, or played
   * this cue.
   */
  public @Nullable Entry cause(int event) {
    return find(causeOf.get(event));
  }

  /** Both sides' events under a key. */
  public List<Entry> of(Key key) {
    List<Entry> entries = new ArrayList<>();
    for (int event = key.firstEvent; event != NONE; event = nextOfKey.get(event)) {
      entries.add(get(event));
    }
    return entries;
  }

  /** The events of a session from one time to another, both included. */
  public IntStream between(Session session, double from, double to) {
    // A clock's offset is corrected as the match goes on, so times can step back a little.
    double slack = 2;
    int first =
        Ints.firstWhere(session.firstEvent, session.endEvent, event -> time(event) >= from - slack);
    int end = Ints.firstWhere(first, session.endEvent, event -> time(event) > to + slack);
    return IntStream.range(first, end).filter(event -> time(event) >= from && time(event) <= to);
  }

  /** Those of one stream. */
  public IntStream between(Session session, double from, double to, RecordedStream stream) {
    return between(session, from, to).filter(event -> streamOf.get(event) == stream.index);
  }

  /** A time as events have it. */
  public static double rounded(double seconds) {
    return Double.isFinite(seconds) ? Math.round(seconds * 1000) / 1000.0 : seconds;
  }
}
