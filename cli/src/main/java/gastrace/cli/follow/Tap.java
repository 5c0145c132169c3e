package gastrace.cli.follow;

import gastrace.parsers.input.InputException;
import gastrace.parsers.input.LineReader;
import gastrace.parsers.input.LineShape;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** Reads one input on a thread of its own, because any read may wait for ever. */
final class Tap implements AutoCloseable {
  private static final int QUEUED_LINES = 4096;

  /** Bounds the queue in bytes too: a line counts once more for each of these. */
  private static final int BYTES_PER_SLOT = 8192;

  /** What the reading thread hands over. */
  sealed interface Arrival {}

  /** A line of UTF-8, without its end. */
  @SuppressWarnings("ArrayRecordComponent") // Handed over once, and never compared.
  record Line(byte[] bytes, long number, boolean startsDocument) implements Arrival {}

  record Failure(Throwable cause) implements Arrival {}

  enum Mark implements Arrival {
    FILLER,
    TRUNCATED,
    END
  }

  /** Opens a pipe, which may wait for its writer. */
  @FunctionalInterface
  interface Opener {
    InputStream open() throws IOException;
  }

  private final BlockingQueue<Arrival> queue = new ArrayBlockingQueue<>(QUEUED_LINES);
  private final Thread thread = new Thread(this::run, "gastrace-follow");
  private final String path;
  private final Opener opener;

  /**
   * When the read in progress began, by {@link System#nanoTime}; null while lines are handed over.
   */
  private volatile @Nullable Long readingSince;

  private volatile boolean ended;

  /** A {@link GrowingFile} is opened again each time that it ends. */
  Tap(String path, Opener opener) {
    this.path = path;
    this.opener = opener;
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  private void run() {
    try {
      try {
        readAll();
        queue.put(Mark.END);
      } catch (IOException e) {
        queue.put(new Failure(InputException.unreadable(path, e)));
      } catch (RuntimeException | OutOfMemoryError e) {
        queue.put(new Failure(e));
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
    ended = true;
  }

  private void readAll() throws IOException, InterruptedException {
    while (true) {
      readingSince = System.nanoTime();
      try (InputStream in = opener.open()) {
        copy(new LineReader(timed(in), path));
        if (!(in instanceof GrowingFile file)) {
          return;
        } else if (file.wasTruncated()) {
          queue.put(Mark.TRUNCATED);
        }
      }
    }
  }

  private void copy(LineReader reader) throws InterruptedException {
    boolean first = true;
    while (reader.next()) {
      byte[] line = Arrays.copyOfRange(reader.bytes(), reader.start(), reader.end());
      if (first && LineShape.opensDocument(line, 0, line.length)) {
        throw new InputException(
            path,
            reader.number(),
            "a JSON array or pretty-printed capture cannot be followed. Write one object a line, or leave out --follow");
      }
      first &= LineShape.isBlank(line, 0, line.length);
      queue.put(new Line(line, reader.number(), reader.startsDocument()));
      for (int slot = 0; slot < line.length / BYTES_PER_SLOT; slot++) {
        queue.put(Mark.FILLER);
      }
    }
  }

  private InputStream timed(InputStream raw) {
    return new FilterInputStream(raw) {
      @Override
      public int read(byte[] target, int offset, int length) throws IOException {
        readingSince = System.nanoTime();
        try {
          return super.read(target, offset, length);
        } finally {
          readingSince = null;
        }
      }
    };
  }

  /** What has arrived, without waiting. */
  List<Arrival> take() {
    List<Arrival> arrivals = new ArrayList<>();
    queue.drainTo(arrivals);
    return arrivals;
  }

  /** Whether the reading thread has lines in hand. */
  boolean isBusy() {
    return !ended && readingSince == null;
  }

  /** Whether everything written so far has been taken, going by a read that is kept waiting. */
  boolean isDrained(long waitNanos) {
    Long since = readingSince;
    return (ended || (since != null && System.nanoTime() - since >= waitNanos)) && queue.isEmpty();
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
