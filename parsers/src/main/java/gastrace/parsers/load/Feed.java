package gastrace.parsers.load;

import gastrace.parsers.event.Decoder;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One pass over a lane's events, in batches. */
public final class Feed implements AutoCloseable {
  /** Small, because a match has a feed for each client and each holds two batches. */
  private static final int BATCH = 512;

  /** Apart, so that a small input starts no thread. */
  private static final class Workers {
    static final Executor POOL =
        Executors.newFixedThreadPool(
            // The caller needs a core to itself.
            Math.max(1, Runtime.getRuntime().availableProcessors() - 1),
            task -> {
              Thread thread = new Thread(task, "gastrace-decoder");
              thread.setDaemon(true);
              return thread;
            });

    private Workers() {}
  }

  private final Lines lines;
  private final Decoder decoder;
  private final boolean ahead;
  private final Consumer<Tally> whenRead;
  private List<Event> batch = new ArrayList<>();
  private @Nullable CompletableFuture<List<Event>> coming;
  private boolean read;

  Feed(
      Lines lines,
      Function<Consumer<Event>, Decoder> decoders,
      boolean ahead,
      Consumer<Tally> whenRead) {
    this.lines = lines;
    this.decoder = decoders.apply(event -> batch.add(event));
    this.ahead = ahead;
    this.whenRead = whenRead;
  }

  /** The next events; empty only at the end. */
  public List<Event> next() {
    HeapWatch.check();
    List<Event> events = coming == null ? decode() : await(coming);
    coming = ahead && !read ? CompletableFuture.supplyAsync(this::decode, Workers.POOL) : null;
    return events;
  }

  private static List<Event> await(CompletableFuture<List<Event>> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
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
      // A worker may still be reading; what it finds no longer matters.
      coming.exceptionally(failure -> List.of()).join();
    }
    lines.close();
  }
}
