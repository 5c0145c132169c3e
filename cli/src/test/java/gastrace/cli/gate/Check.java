package gastrace.cli.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import gastrace.cli.command.Console;
import gastrace.cli.command.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One command line, run in process. */
record Check(int exit, String out, String err) {
  static final Path CASES = Path.of("../testdata/cases");

  /** An error on Health, and a warning for GA_BloodPact, which Status.Stunned blocked. */
  static final Path PHANTOM = CASES.resolve("base-written-then-rejected/capture");

  /** An error on GameplayCue.Slam, played by GE_Slam for GA_Slam. */
  static final Path DOUBLE_CUE = CASES.resolve("cue-key-lost/capture");

  static final Path HEALTHY = CASES.resolve("healthy-accepted/capture");
  static final Path REJECTED = CASES.resolve("healthy-rejected/capture");

  static Check of(Object... arguments) {
    return command(Stream.concat(Stream.of("check"), Stream.of(arguments)).toArray());
  }

  static Check command(Object... arguments) {
    return on(new ByteArrayOutputStream(), false, Map.of(), arguments);
  }

  static Check on(
      OutputStream out, boolean terminal, Map<String, String> environment, Object... arguments) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        Main.run(
            new Console(InputStream.nullInputStream(), out, err, terminal, environment),
            Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new Check(
        exit,
        out instanceof ByteArrayOutputStream bytes ? bytes.toString(UTF_8) : "",
        err.toString(UTF_8));
  }

  /** A copy of a match with some text replaced. */
  static Path copy(Path match, Path folder, String... fromAndTo) throws IOException {
    Files.createDirectories(folder);
    try (Stream<Path> files = Files.list(match)) {
      for (Path file : files.toList()) {
        String text = Files.readString(file);
        for (int i = 0; i < fromAndTo.length; i += 2) {
          text = text.replace(fromAndTo[i], fromAndTo[i + 1]);
        }
        Files.writeString(folder.resolve(file.getFileName()), text);
      }
    }
    return folder;
  }

  /** Writes JSON that is given with single quotes. */
  static Path write(Path file, String json) throws IOException {
    return Files.writeString(file, json.replace('\'', '"'));
  }

  static Path quietLog(Path folder) throws IOException {
    return Files.writeString(
        Files.createDirectories(folder).resolve("quiet.log"),
        "Log file open, 03/14/26 23:59:22\nLogInit: Engine Version: 5.5.4-1+++UE5+Release-5.5\n");
  }

  /** Every scalar of the output by its JSON pointer, such as {@code /findings/0/rule}. */
  Map<String, String> json() throws IOException {
    Map<String, String> values = new LinkedHashMap<>();
    try (JsonParser parser = new JsonFactory().createParser(out)) {
      while (parser.nextToken() != null) {
        if (parser.currentToken().isScalarValue()) {
          values.put(parser.getParsingContext().pathAsPointer().toString(), parser.getText());
        }
      }
    }
    return values;
  }

  /** The scalars whose pointers match, with {@code *} for any index. */
  List<String> json(String pointer) throws IOException {
    return json().entrySet().stream()
        .filter(value -> value.getKey().matches(pointer.replace("*", "\\d+")))
        .map(Map.Entry::getValue)
        .toList();
  }

  void assertRefused(String... words) {
    assertThat(exit).as(err).isEqualTo(2);
    assertThat(err).contains(words).doesNotContain("Exception", "\tat ", "internal error");
    assertThat(out).isEmpty();
  }
}
