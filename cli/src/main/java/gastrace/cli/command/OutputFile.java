package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.cli.report.WholeFile;
import gastrace.parsers.input.InputException;
import gastrace.parsers.input.Sources;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file that an option writes. It is replaced whole or not at all, and never if it is an input.
 */
record OutputFile(String option, Path path) {
  /** The file of {@code --output}; null if that means standard output. */
  static @Nullable OutputFile unlessStandard(@Nullable Path path) {
    return path == null || List.of("-", "/dev/stdout").contains(path.toString())
        ? null
        : new OutputFile("--output", path);
  }

  /** Fails before any work is done. Any trace is spared, for {@code --output a.log b.log}. */
  void refuseToReplace(List<String> inputs) {
    try {
      if (Files.isDirectory(path)) {
        throw refusal("it is a folder");
      }
      for (String input : inputs) {
        if (is(input)) {
          throw refusal("this run also uses it, and would overwrite it");
        }
      }
      if (Files.isRegularFile(path) && Sources.mayHoldTrace(path)) {
        throw refusal("it holds a log, a capture or an archive, which would be overwritten");
      }
    } catch (IOException e) {
      throw refusal(InputException.reason(e));
    }
  }

  UsageException refusal(String reason) {
    return new UsageException(option + " cannot write " + path + ": " + reason);
  }

  private boolean is(String input) throws IOException {
    try {
      Path other = Path.of(input);
      return Files.exists(path)
          ? Files.isRegularFile(path) && Files.exists(other) && Files.isSameFile(path, other)
          : path.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
    } catch (InvalidPathException wildcardOnWindows) {
      return false;
    }
  }

  void write(String text) {
    write(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  void write(InputStream content) {
    try {
      if (path.startsWith("/dev/fd")
          || path.startsWith("/dev/stderr")
          || (Files.exists(path) && !Files.isRegularFile(path))) {
        // A device, a pipe or a shell's redirection must stay what it is.
        try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.APPEND)) {
          content.transferTo(out);
        }
      } else {
        WholeFile.replace(Files.exists(path) ? path.toRealPath() : path, content::transferTo);
      }
    } catch (IOException e) {
      throw refusal(InputException.reason(e));
    }
  }
}
