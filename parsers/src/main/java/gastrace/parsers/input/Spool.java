package gastrace.parsers.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Bytes written once and read back later. They stay in memory while few, then go to a temporary
 * file.
 */
public final class Spool extends OutputStream {
  private static final int BLOCK = 1 << 16;

  private byte[] block = new byte[512];
  private int filled;
  private @Nullable FileChannel file;
  private long stored;

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      if (filled == BLOCK) {
        store();
      } else if (filled == block.length) {
        block = Arrays.copyOf(block, 2 * filled);
      }
      int count = Math.min(length - done, block.length - filled);
      System.arraycopy(bytes, offset + done, block, filled, count);
      filled += count;
      done += count;
    }
  }

  private void store() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("gastrace-", ".tmp"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    ByteBuffer buffer = ByteBuffer.wrap(block, 0, filled);
    while (buffer.hasRemaining()) {
      stored += file.write(buffer, stored);
    }
    filled = 0;
  }

  /** Everything written so far. Several readers may be open at once, once writing is over. */
  public InputStream read() {
    return new InputStream() {
      private long position;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] target, int offset, int length) throws IOException {
        if (length == 0) {
          return 0;
        }
        int count;
        if (file != null && position < stored) {
          count = file.read(ByteBuffer.wrap(target, offset, length), position);
        } else {
          count = (int) Math.min(length, stored + filled - position);
          System.arraycopy(block, (int) (position - stored), target, offset, count);
        }
        position += Math.max(0, count);
        return count <= 0 ? -1 : count;
      }
    };
  }

  /** Deletes the temporary file. */
  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
