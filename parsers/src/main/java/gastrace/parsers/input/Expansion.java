package gastrace.parsers.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;

/** Holds all that comes out of one archive, over all its entries and layers, to the limits. */
final class Expansion {
  private final long archiveBytes;
  private final AtomicLong expanded = new AtomicLong();

  Expansion(long archiveBytes) {
    this.archiveBytes = archiveBytes;
  }

  static void check(long compressed, long expanded) throws IOException {
    if (expanded > Limits.MAX_EXPANDED_BYTES) {
      throw new IOException(
          "it yields more than the limit of " + (Limits.MAX_EXPANDED_BYTES >> 30) + " GiB");
    }
    if (expanded > Limits.FREE_EXPANSION_BYTES
        && expanded / Limits.MAX_EXPANSION_RATIO > compressed) {
      throw new IOException(
          "it expands past the limit of "
              + Limits.MAX_EXPANSION_RATIO
              + " times its size; unpack it yourself if it is a real log");
    }
  }

  /** The same bytes, each counted once however often it is read. */
  Source.Bytes count(Source.Bytes bytes) {
    AtomicLong furthest = new AtomicLong();
    return () -> new Counted(bytes.open(), furthest);
  }

  private final class Counted extends BlockStream {
    private final AtomicLong furthest;
    private long position;

    Counted(InputStream in, AtomicLong furthest) {
      super(in);
      this.furthest = furthest;
    }

    @Override
    int readBlock(byte[] target, int offset, int length) throws IOException {
      int count = in.read(target, offset, length);
      position += Math.max(count, 0);
      long fresh = position - furthest.getAndAccumulate(position, Math::max);
      check(archiveBytes, expanded.addAndGet(Math.max(fresh, 0)));
      return count;
    }
  }
}
