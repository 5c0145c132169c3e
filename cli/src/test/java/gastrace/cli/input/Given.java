package gastrace.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Inputs as a command line gets them. */
public record Given(List<String> arguments, String stdin) {
  public static Given files(List<Path> files) {
    return arguments(files.stream().map(Path::toString).toList());
  }

  static Given arguments(List<String> arguments) {
    return new Given(arguments, "");
  }

  public static Given piped(String text) {
    return new Given(List.of(), text);
  }

  /** Writes the texts to files of the same names. */
  static Given written(Path folder, Map<String, String> texts, Function<String, byte[]> encoding) {
    List<Path> files = new ArrayList<>();
    try {
      Files.createDirectories(folder);
      for (Map.Entry<String, String> text : texts.entrySet()) {
        files.add(Files.write(folder.resolve(text.getKey()), encoding.apply(text.getValue())));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files(files);
  }

  static Given written(Path folder, Map<String, String> texts) {
    return written(folder, texts, text -> text.getBytes(UTF_8));
  }

  /** The same files, concatenated on standard input. */
  Given pipe() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      for (String file : arguments) {
        Files.copy(Path.of(file), bytes);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Given(List.of(), bytes.toString(UTF_8));
  }

  public Run run(String... command) {
    return Run.of(
        new ByteArrayInputStream(stdin.getBytes(UTF_8)),
        Stream.concat(Stream.of(command), arguments.stream()).toList());
  }

  public Run check() {
    return run("check", "--format", "jsonl");
  }
}
