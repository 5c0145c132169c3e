package gastrace.parsers.load;

import gastrace.parsers.event.Decoder;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One pass over a lane's events, in batches. */
public final class Feed implements AutoCloseable {
  /** Small, because a match has a feed for each client and each holds two batches. */
  private static final int BATCH = 512;

  private final Lines lines;
  private final Decoder decoder;

  private final Consumer<Tally> whenRead;
  private List<Event> batch = new ArrayList<>();
  private final @Nullable ReadAhead<Event> coming;
  private boolean read;

  Feed(
      Lines lines,
      Function<Consumer<Event>, Decoder> decoders,
      boolean ahead,
      Consumer<Tally> whenRead) {
    this.lines = lines;
    this.decoder = decoders.apply(event -> batch.add(event));
    this.whenRead = whenRead;
    this.coming = ahead ? new ReadAhead<>(1, this::decodeAll) : null;
  }

  /** The next events; empty only at the end. */
  public List<Event> next() {
    HeapWatch.check();
    return coming == null ? decode() : coming.next();
  }

  private void decodeAll(Consumer<List<Event>> out) {
    for (List<Event> events = decode(); !events.isEmpty(); events = decode()) {
      out.accept(events);
    }
  }

  private List<Event> decode() {
    batch = new ArrayList<>(read ? 0 : BATCH + BATCH / 8);
    while (!read && batch.size() < BATCH) {
      if (!lines.feed(decoder)) {
        read = true;
        decoder.finish();
        whenRead.accept(decoder.tally());
      }
    }
    return batch;
  }

  @Override
  public void close() {
    if (coming != null) {
      coming.close();
    }
    lines.close();
  }
}
