package gastrace.parsers.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One log or capture, wherever it is stored. It can be read many times, and by many threads. */
public final class Source {
  /** The path of standard input. */
  public static final String STDIN = "-";

  private static final Pattern EXTENSIONS =
      Pattern.compile("(?i)(?<=.)(?:\\.(?:log|txt|gz|jsonl|json)){1,8}$");

  /** Opens the same bytes afresh at each call. */
  @FunctionalInterface
  interface Bytes {
    InputStream open() throws IOException;
  }

  private final String path;
  private final String argument;
  private final Bytes bytes;
  private final @Nullable Path file;

  Source(String path, String argument, Bytes bytes, @Nullable Path file) {
    this.path = path;
    this.argument = argument;
    this.bytes = bytes;
    this.file = file;
  }

  /** A source held in memory. */
  public static Source of(String path, byte[] content) {
    byte[] copy = content.clone();
    return new Source(path, path, () -> new ByteArrayInputStream(copy), null);
  }

  /** As the user would write it: {@code -}, {@code a.log} or {@code qa.zip!/Saved/a.log}. */
  public String path() {
    return path;
  }

  /** The file's name without its usual extensions. Two sources may have the same name. */
  public String name() {
    return nameOf(path);
  }

  public static String nameOf(String path) {
    if (path.equals(STDIN)) {
      return "stdin";
    }
    int separator = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\'));
    return EXTENSIONS.matcher(path.substring(separator + 1)).replaceFirst("");
  }

  /** The command-line argument that led here. */
  public String argument() {
    return argument;
  }

  /** The file, if this is an uncompressed one on disk, which may still grow. */
  public Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /** The bytes from their start, decompressed but in their own encoding. */
  public InputStream open() {
    try {
      return bytes.open();
    } catch (IOException e) {
      throw InputException.unreadable(path, e);
    }
  }

  @Override
  public String toString() {
    return path;
  }
}
