package gastrace.parsers.input;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/**
 * Reads every member of a gzip file (RFC 1952). The JDK's stream drops, without a word, whatever
 * follows a member and is damaged, is not gzip or has not arrived yet.
 */
final class GzipStream extends BlockStream {
  private static final int HAS_HEADER_CRC = 2;
  private static final int HAS_EXTRA = 4;
  private static final int HAS_NAME = 8;
  private static final int HAS_COMMENT = 16;

  private final Runnable onCutShort;
  private final Inflater inflater = new Inflater(true);
  private final CRC32 checksum = new CRC32();
  private final byte[] buffer = new byte[1 << 15];
  private int position;
  private int limit;
  private long compressed;
  private long expanded;
  private boolean inMember;
  private boolean ended;

  /** A file that is cut short yields what it has, and runs {@code onCutShort}. */
  GzipStream(InputStream in, Runnable onCutShort) {
    super(in);
    this.onCutShort = onCutShort;
  }

  @Override
  int readBlock(byte[] target, int offset, int length) throws IOException {
    try {
      while (!ended) {
        if (!inMember) {
          beginMember();
        } else if (inflater.finished()) {
          endMember();
        } else {
          int count = inflate(target, offset, length);
          if (count > 0) {
            return count;
          }
        }
      }
    } catch (EOFException e) {
      ended = true;
      onCutShort.run();
    }
    return -1;
  }

  private int inflate(byte[] target, int offset, int length) throws IOException {
    int count;
    try {
      inflater.setInput(buffer, position, limit - position);
      count = inflater.inflate(target, offset, length);
    } catch (DataFormatException e) {
      throw new IOException("the gzip data is damaged (" + e.getMessage() + ")", e);
    }
    position = limit - inflater.getRemaining();
    if (count == 0 && !inflater.finished() && !hasInput()) {
      throw new EOFException();
    }
    checksum.update(target, offset, count);
    expanded += count;
    Expansion.check(compressed, expanded);
    return count;
  }

  private void beginMember() throws IOException {
    while (hasInput() && buffer[position] == 0) {
      position++;
    }
    if (!hasInput()) {
      ended = true;
      return;
    }
    if (number(1) != 0x1F || number(1) != 0x8B || number(1) != 8) {
      throw new ZipException("the gzip data is mixed with something that is not gzip");
    }
    long flags = number(1);
    discard(6);
    if ((flags & HAS_EXTRA) != 0) {
      discard(number(2));
    }
    for (int texts = Long.bitCount(flags & (HAS_NAME | HAS_COMMENT)); texts > 0; ) {
      texts -= number(1) == 0 ? 1 : 0;
    }
    if ((flags & HAS_HEADER_CRC) != 0) {
      discard(2);
    }
    inflater.reset();
    checksum.reset();
    inMember = true;
  }

  private void endMember() throws IOException {
    if (number(4) != checksum.getValue()) {
      throw new ZipException("the gzip data is damaged (wrong checksum)");
    }
    discard(4);
    inMember = false;
  }

  private void discard(long count) throws IOException {
    for (long i = 0; i < count; i++) {
      number(1);
    }
  }

  private long number(int bytes) throws IOException {
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      if (!hasInput()) {
        throw new EOFException();
      }
      value |= (buffer[position++] & 0xFFL) << (8 * i);
    }
    return value;
  }

  private boolean hasInput() throws IOException {
    if (position == limit) {
      position = 0;
      limit = Math.max(0, in.read(buffer));
      compressed += limit;
    }
    return position < limit;
  }

  @Override
  public void close() throws IOException {
    ended = true;
    inflater.end();
    super.close();
  }
}
