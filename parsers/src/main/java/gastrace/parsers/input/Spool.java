package gastrace.parsers.input;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Bytes written once and read back later. They stay in memory while few, then go to a temporary
 * file that only this user can read, and that not even a crash leaves behind.
 */
public final class Spool extends OutputStream {
  private static final int BLOCK = 1 << 16;

  private final ByteArrayOutputStream tail = new ByteArrayOutputStream();
  private @Nullable FileChannel file;

  /** A copy with a name, for a reader that needs one. It is deleted at exit at the latest. */
  static Path toFile(Source.Bytes bytes) throws IOException {
    try (Spool whole = new Spool();
        InputStream in = bytes.open()) {
      // Read first, so that damage in the source is not blamed on the folder.
      in.transferTo(whole);
      try {
        Path copy = createFile();
        copy.toFile().deleteOnExit();
        try (OutputStream out = Files.newOutputStream(copy, WRITE)) {
          whole.read().transferTo(out);
        }
        return copy;
      } catch (IOException e) {
        throw cannotWrite(e);
      }
    }
  }

  private static Path createFile() throws IOException {
    return Files.createTempFile(folder(), "gastrace-", ".tmp");
  }

  private static Path folder() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  private static InputException cannotWrite(IOException cause) {
    return new InputException(
        folder().toString(),
        "the temporary folder cannot be written: "
            + InputException.reason(cause)
            + ". Make room there, or name another with GASTRACE_OPTS=-Djava.io.tmpdir=FOLDER",
        cause);
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    tail.write(bytes, offset, length);
    if (tail.size() > BLOCK) {
      try {
        file = file != null ? file : FileChannel.open(createFile(), READ, WRITE, DELETE_ON_CLOSE);
        tail.writeTo(Channels.newOutputStream(file));
        tail.reset();
      } catch (IOException e) {
        throw cannotWrite(e);
      }
    }
  }

  /** Everything written so far. Several readers may be open at once, once writing is over. */
  public InputStream read() {
    return new BlockStream(new ByteArrayInputStream(tail.toByteArray())) {
      private long position;

      @Override
      int readBlock(byte[] target, int offset, int length) throws IOException {
        int count =
            file == null ? -1 : file.read(ByteBuffer.wrap(target, offset, length), position);
        position += Math.max(count, 0);
        return count > 0 ? count : in.read(target, offset, length);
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
