package gastrace.parsers.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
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
    try (Spool copy = new Spool();
        InputStream in = bytes.open()) {
      Path path = copy.open(WRITE);
      path.toFile().deleteOnExit();
      in.transferTo(copy);
      copy.store();
      return path;
    }
  }

  private Path open(OpenOption... options) {
    try {
      Path path = Files.createTempFile(folder(), "gastrace-", ".tmp");
      file = FileChannel.open(path, options);
      return path;
    } catch (IOException e) {
      throw cannotWrite(e);
    }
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
      store();
    }
  }

  /** Writes text as UTF-8. Flush it before reading. */
  public Writer writer() {
    return new BufferedWriter(new OutputStreamWriter(this, UTF_8));
  }

  private void store() {
    if (file == null) {
      open(READ, WRITE, DELETE_ON_CLOSE);
    }
    try {
      tail.writeTo(Channels.newOutputStream(requireNonNull(file)));
      tail.reset();
    } catch (IOException e) {
      throw cannotWrite(e);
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
