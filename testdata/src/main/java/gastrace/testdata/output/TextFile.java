package gastrace.testdata.output;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Buffered output with no formatter and no encoder, for speed. Each character is one byte. */
public final class TextFile implements Closeable {
  private final OutputStream stream;
  private final byte[] buffer = new byte[1 << 16];
  private int used;
  private long flushed;
  private boolean ended;

  public TextFile(Path path) throws IOException {
    stream = Files.newOutputStream(path);
  }

  public long size() {
    return ended ? flushed : flushed + used;
  }

  /** Takes no more, as when its writer has unbound or its process has died. */
  void end() {
    reserve(buffer.length);
    ended = true;
  }

  TextFile put(String text) {
    int length = text.length();
    reserve(length);
    for (int i = 0; i < length; i++) {
      buffer[used + i] = (byte) text.charAt(i);
    }
    used += length;
    return this;
  }

  TextFile put(byte[] bytes) {
    reserve(bytes.length);
    System.arraycopy(bytes, 0, buffer, used, bytes.length);
    used += bytes.length;
    return this;
  }

  TextFile put(long number) {
    return put(Long.toString(number));
  }

  /** 1 or 0, as the engine prints a flag. */
  TextFile put(boolean flag) {
    return put(flag ? "1" : "0");
  }

  TextFile fixed(double value, int decimals) {
    long scale = 1;
    for (int i = 0; i < decimals; i++) {
      scale *= 10;
    }
    long scaled = Math.round(Math.abs(value) * scale);
    String fraction = Long.toString(scale + scaled % scale).substring(1);
    return put(value < 0 ? "-" : "").put(scaled / scale).put(".").put(fraction);
  }

  private void reserve(int length) {
    if (used + length > buffer.length) {
      try {
        flush();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void flush() throws IOException {
    if (!ended) {
      stream.write(buffer, 0, used);
      flushed += used;
    }
    used = 0;
  }

  @Override
  public void close() throws IOException {
    try (stream) {
      flush();
    }
  }
}
