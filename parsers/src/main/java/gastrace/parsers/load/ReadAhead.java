package gastrace.parsers.load;

import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes batches on a thread of its own, a few ahead of the caller who works on them. */
public final class ReadAhead<T> implements AutoCloseable {
  private final BlockingQueue<List<T>> made;
  private volatile @Nullable Throwable failure;
  // Not an interrupt, which would close the temporary files that other readers share.
  private volatile boolean unwanted;
  private boolean ended;

  /** {@code maker} gives each of its batches, none of them empty, to the consumer that it gets. */
  public ReadAhead(int batches, Consumer<Consumer<List<T>>> maker) {
    made = new ArrayBlockingQueue<>(batches);
    Thread thread = new Thread(() -> make(maker), "gastrace-reader");
    thread.setDaemon(true);
    thread.start();
  }

  private void make(Consumer<Consumer<List<T>>> maker) {
    try {
      maker.accept(
          batch -> {
            if (unwanted) {
              throw new CancellationException();
            }
            put(batch);
          });
    } catch (RuntimeException | Error e) {
      failure = e;
    }
    put(List.of());
  }

  private void put(List<T> batch) {
    try {
      made.put(batch);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The next batch; empty only at the end. It throws what the maker threw. */
  public List<T> next() {
    List<T> batch = take();
    if (ended && failure instanceof Error error) {
      throw error;
    } else if (ended && failure instanceof RuntimeException exception) {
      throw exception;
    }
    return batch;
  }

  private List<T> take() {
    try {
      List<T> batch = ended ? List.of() : made.take();
      ended = batch.isEmpty();
      return batch;
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Waits for the maker to stop, so that what it reads can be closed. */
  @Override
  public void close() {
    unwanted = true;
    while (!ended) {
      take();
    }
  }
}
