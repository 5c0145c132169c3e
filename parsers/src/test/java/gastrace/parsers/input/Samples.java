package gastrace.parsers.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds inputs in memory. */
final class Samples {
  static final String BOM = "\uFEFF";
  static final String LOG =
      """
      Log file open, 03/04/25 09:08:07\r
      [2025.03.04-09.08.07:006][ 42]LogAbilitySystem: 英雄: Activated [GA_冲刺] é 🎮\r
      [2025.03.04-09.08.07:022][ 43]LogNet: Join succeeded: Ж\r
      """;

  private Samples() {}

  static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }

  static byte[] bytes(int... values) {
    byte[] bytes = new byte[values.length];
    for (int i = 0; i < values.length; i++) {
      bytes[i] = (byte) values[i];
    }
    return bytes;
  }

  static byte[] noise(int length) {
    byte[] bytes = new byte[length];
    new Random(1).nextBytes(bytes);
    return bytes;
  }

  static byte[] concat(byte[]... parts) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      out.writeBytes(part);
    }
    return out.toByteArray();
  }

  static byte[] gzip(byte[] content) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(out)) {
      gzip.write(content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  static byte[] zip(Map<String, byte[]> entries) {
    return zip(entries, UTF_8);
  }

  /** Writes the entries in reverse order, so that a reader has to sort them. */
  static byte[] zip(Map<String, byte[]> entries, Charset names) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(out, names)) {
      for (Map.Entry<String, byte[]> each : new TreeMap<>(entries).descendingMap().entrySet()) {
        ZipEntry entry = new ZipEntry(each.getKey());
        entry.setTime(0);
        zip.putNextEntry(entry);
        zip.write(each.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  /** Hands out from 1 to {@code most} bytes at a time. */
  static InputStream inPieces(byte[] content, int most, long seed) {
    Random random = new Random(seed);
    return new BlockStream(new ByteArrayInputStream(content)) {
      @Override
      int readBlock(byte[] target, int offset, int length) throws IOException {
        return in.read(target, offset, Math.min(length, 1 + random.nextInt(most)));
      }
    };
  }

  /** Fails where a pipe would wait for more, or a disk would break. */
  static InputStream thenFailing(byte[] content) {
    return new BlockStream(new ByteArrayInputStream(content)) {
      @Override
      int readBlock(byte[] target, int offset, int length) throws IOException {
        if (in.available() == 0) {
          throw new IOException("the disk is gone");
        }
        return in.read(target, offset, length);
      }
    };
  }

  static List<String> lines(byte[] content) {
    return lines(new ByteArrayInputStream(content));
  }

  /** Each as {@code number:text}; ^ marks the start of a document and ~ a missing line end. */
  static List<String> lines(InputStream in) {
    List<String> lines = new ArrayList<>();
    try (LineReader reader = new LineReader(in, "a.log")) {
      while (reader.next()) {
        lines.add(
            (reader.startsDocument() ? "^" : "")
                + reader.number()
                + ":"
                + reader.text()
                + (reader.terminated() ? "" : "~"));
      }
    }
    return lines;
  }

  static String text(Source source) throws IOException {
    try (InputStream in = source.open()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
