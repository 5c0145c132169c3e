package gastrace.cli.follow;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * A file's bytes as they are written. It ends only when the file is truncated, or another takes its
 * name. That is told by content, because Windows gives Java no file identity.
 */
final class GrowingFile extends InputStream {
  private static final int POLL_MILLIS = 50;
  private static final int TAIL_BYTES = 1024;

  private final Path path;
  private FileChannel file;
  private long position;
  private byte[] tail = new byte[0];
  private boolean truncated;

  GrowingFile(Path path) throws IOException {
    this.path = path;
    this.file = FileChannel.open(path);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    boolean replaced = false;
    while (length > 0) {
      int count = file.read(ByteBuffer.wrap(target, offset, length), position);
      // Asked after the read, so that bytes of new content are never taken for the old one's.
      truncated = truncated || !continues(file);
      if (truncated || (replaced && count <= 0)) {
        return -1;
      } else if (count > 0) {
        keep(target, offset, count);
        return count;
      }
      replaced = isReplaced();
      pause();
    }
    return 0;
  }

  private void keep(byte[] bytes, int offset, int count) {
    position += count;
    int fresh = Math.min(count, TAIL_BYTES);
    int old = Math.min(tail.length, TAIL_BYTES - fresh);
    tail = Arrays.copyOfRange(tail, tail.length - old, tail.length + fresh);
    System.arraycopy(bytes, offset + count - fresh, tail, old, fresh);
  }

  private boolean continues(FileChannel candidate) throws IOException {
    ByteBuffer there = ByteBuffer.allocate(tail.length);
    while (there.hasRemaining()) {
      if (candidate.read(there, position - there.remaining()) < 0) {
        return false;
      }
    }
    return Arrays.equals(there.array(), tail);
  }

  /** Until the new file has content, the writer may still be using the old one. */
  private boolean isReplaced() throws IOException {
    FileChannel named;
    try {
      named = FileChannel.open(path);
    } catch (NoSuchFileException | AccessDeniedException betweenRenames) {
      return false;
    }
    if (named.size() >= file.size() && continues(named)) {
      file.close();
      file = named;
      return false;
    }
    try (named) {
      return named.size() > 0;
    }
  }

  private static void pause() throws InterruptedIOException {
    try {
      Thread.sleep(POLL_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /** Whether it ended by being emptied in place, which may have taken unread lines with it. */
  boolean wasTruncated() {
    return truncated;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
