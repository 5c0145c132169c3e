package gastrace.cli.accuracy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.command.Console;
import gastrace.cli.command.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The small generated cases, and the demo, through the command line. */
class CasesTest {
  private static final Path TESTDATA = Path.of("../testdata");

  static Stream<Object[]> cases() throws IOException {
    List<Object[]> cases = new ArrayList<>();
    for (String row :
        Files.readAllLines(TESTDATA.resolve("cases/expected.tsv")).stream().skip(1).toList()) {
      String[] cells = row.split("\t", -1);
      for (String form : List.of("capture", "logs")) {
        if (Files.isDirectory(TESTDATA.resolve("cases").resolve(cells[0]).resolve(form))) {
          cases.add(
              new Object[] {
                "cases/" + cells[0] + "/" + form,
                cells[1].equals("-") ? List.of() : List.of(cells[1] + " " + cells[2])
              });
        }
      }
    }
    List<String> demo =
        List.of(
            "double-played-cue 2",
            "orphaned-key 4",
            "can-apply-divergence 5",
            "phantom-attribute 6");
    cases.add(new Object[] {"demo", demo});
    cases.add(new Object[] {"demo-logs", demo});
    return cases.stream();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void givesItsBugAndNoOtherWarning(String folder, List<String> expected) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        Main.run(
            new Console(InputStream.nullInputStream(), out, err, false, Map.of()),
            "check",
            "--strict",
            "--format",
            "jsonl",
            "--ignore",
            "activation-rejected",
            "--fail-on",
            "warning",
            TESTDATA.resolve(folder).toString());
    List<String> found =
        out.toString(UTF_8)
            .lines()
            .filter(line -> !line.contains("\"severity\":\"note\""))
            .map(line -> line.replaceAll("\\{\"rule\":\"([^\"]+)\".*?\"key\":(\\w+).*", "$1 $2"))
            .toList();
    assertThat(found).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(err.toString(UTF_8)).doesNotContain("skipped");
    assertThat(exit).isEqualTo(expected.isEmpty() ? 0 : 1);
  }
}
