package gastrace.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.cli.command.Console;
import gastrace.cli.command.Main;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One command line, run in this process. */
public record Run(int exit, String out, String err) {
  private static final List<Pattern> IDENTITY =
      Stream.of("rule", "subject", "cause", "confidence", "key", "session")
          .map(field -> Pattern.compile("\"" + field + "\":(\"[^\"]*\"|\\w+)"))
          .toList();

  public static Run of(InputStream in, List<String> arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        Main.run(new Console(in, out, err, false, Map.of()), arguments.toArray(String[]::new));
    return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
  }

  public static Run of(String... arguments) {
    return of(InputStream.nullInputStream(), List.of(arguments));
  }

  /** What identifies each occurrence of jsonl output, sorted. */
  public List<String> findings() {
    return out.lines().map(Run::identity).sorted().toList();
  }

  /** The same without notes, which are made once in a run and not in each play session. */
  List<String> seriousFindings() {
    Stream<String> serious = out.lines().filter(line -> !line.contains("\"severity\":\"note\""));
    return serious.map(Run::identity).sorted().toList();
  }

  private static String identity(String occurrence) {
    return IDENTITY.stream()
        .map(field -> field.matcher(occurrence).results().findFirst().orElseThrow().group(1))
        .collect(Collectors.joining(" "))
        .replace("\"", "");
  }
}
