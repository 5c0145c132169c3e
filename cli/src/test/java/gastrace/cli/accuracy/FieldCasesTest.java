package gastrace.cli.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.input.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each field case to its {@code expected.json}, whose fields the cases' README explains. */
class FieldCasesTest {
  static final Path CASES = Path.of("../testdata/field-cases");

  static List<Path> cases() throws IOException {
    try (Stream<Path> files = Files.walk(CASES)) {
      return files
          .filter(file -> file.endsWith("expected.json"))
          .map(file -> CASES.relativize(file.getParent()))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void holds(Path name) throws IOException {
    Path folder = CASES.resolve(name);
    Json expected = Json.parse(Files.readString(folder.resolve("expected.json")));
    List<String> arguments =
        expected.texts("args").stream()
            .map(word -> Files.exists(folder.resolve(word)) ? folder.resolve(word) + "" : word)
            .toList();

    Run json = check(arguments, "--format", "json");
    assertThat(String.valueOf(json.exit())).as("%s exits", name).isIn(expected.texts("exit"));
    if (json.exit() != 2) {
      judgeReport(Json.parse(json.out()), expected);
    }

    Run shown = check(arguments);
    String text = lower(shown.out() + shown.err()).replaceAll("\\s+", " ");
    expected.texts("text_has").forEach(words -> assertThat(text).contains(lower(words)));
    expected.texts("text_lacks").forEach(words -> assertThat(text).doesNotContain(lower(words)));
  }

  private static void judgeReport(Json report, Json expected) {
    List<Json> findings =
        report.items("findings").stream()
            .filter(finding -> !isNote(finding) || !expected.isTrue("ignore_notes"))
            .toList();
    for (Json wanted : expected.items("must")) {
      assertThat(findings).as("a finding with %s", wanted).anyMatch(found -> fits(found, wanted));
    }
    List<String> allowed =
        Stream.concat(
                expected.items("must").stream().map(wanted -> wanted.text("rule")),
                expected.texts("may").stream())
            .toList();
    for (Json finding : findings) {
      assertThat(finding.text("rule")).isNotIn(expected.texts("must_not"));
      if (expected.isTrue("only") && !isNote(finding)) {
        assertThat(finding.text("rule")).as("%s", finding).isIn(allowed);
      }
    }
    if (expected.has("unrecognised")) {
      assertThat(report.items("inputs").stream().mapToInt(in -> in.number("unrecognised")).sum())
          .as("unrecognised lines")
          .isLessThanOrEqualTo(expected.number("unrecognised"));
    }
    if (expected.has("keys")) {
      assertThat(report.get("keys").fields()).containsAllEntriesOf(expected.get("keys").fields());
    }
  }

  private static boolean fits(Json finding, Json wanted) {
    Map<String, Json> fields = finding.fields();
    return fields.entrySet().containsAll(wanted.fields().entrySet());
  }

  private static boolean isNote(Json finding) {
    return finding.text("severity").equals("note");
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private static Run check(List<String> arguments, String... more) {
    return Run.of(
        Stream.of(List.of("check"), arguments, List.of(more))
            .flatMap(List::stream)
            .toArray(String[]::new));
  }
}
