package gastrace.cli.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.input.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a plain {@code check} says of damaged, copied and misnamed inputs. */
class DamagedInputTest {
  private static final Path CASES = Path.of("../testdata/cases");
  private static final Path FIELD_CASES = Path.of("../testdata/field-cases");
  private static final Path DAMAGED = FIELD_CASES.resolve("coverage");

  @TempDir Path folder;

  private static String lastLine(Run run) {
    List<String> lines = run.out().lines().toList();
    return lines.get(lines.size() - 1);
  }

  private Path copy(String from, String to) throws IOException {
    return Files.copy(CASES.resolve(from), folder.resolve(to));
  }

  @ParameterizedTest
  @CsvSource({
    "actor-ids-differ, other ids than server",
    "client-cut-short, so it was cut short",
    "cue-plays-misspelt, misspelt \"cue.played\"",
    "filtered-by-grep, probably filtered"
  })
  void damageIsInconclusiveAndExplained(String name, String reason) {
    Run run = Run.of("check", DAMAGED.resolve(name + "/in").toString());
    assertThat(run.exit()).isEqualTo(3);
    assertThat(lastLine(run)).startsWith("INCONCLUSIVE: ").contains(reason);
  }

  @ParameterizedTest
  @CsvSource({"'', it is empty", "some notes, not one line was understood"})
  void aNamedFileThatIsNotUnderstoodNeverPasses(String text, String cause) throws IOException {
    Path named = Files.writeString(folder.resolve("other.log"), text);
    Run run = Run.of("check", CASES.resolve("healthy-accepted/logs").toString(), named.toString());
    assertThat(run.exit()).isEqualTo(3);
    assertThat(lastLine(run)).contains(named + ": " + cause);
  }

  @ParameterizedTest
  @CsvSource({"logs, .log", "capture, .jsonl"})
  void anOptionThatContradictsTheFileIsNamed(String form, String extension) {
    String sides = CASES.resolve("healthy-accepted/" + form) + "/";
    Run run =
        Run.of(
            "check",
            "--client",
            sides + "server" + extension,
            "--server",
            sides + "client" + extension);
    assertThat(run.exit()).isEqualTo(3);
    assertThat(run.out())
        .contains(extension + ": it was given with --client, but it is a server's");
  }

  @ParameterizedTest
  @ValueSource(strings = {"logs", "capture"})
  void anEngineThatContradictsTheFileIsNamed(String form) {
    String healthy = CASES.resolve("healthy-accepted/" + form).toString();
    Run other = Run.of("check", healthy, "--engine", "5.6");
    assertThat(other.exit()).isEqualTo(3);
    assertThat(lastLine(other)).contains("it states engine 5.5", "but was read as 5.6");
    Run patch = Run.of("check", healthy, "--engine", "5.5.9");
    assertThat(patch.exit()).isZero();
    assertThat(patch.out()).contains("read as 5.5.9 because of --engine");
    String faulty = CASES.resolve("cue-key-lost/" + form).toString();
    assertThat(Run.of("check", faulty, "--engine", "5.6").exit()).isEqualTo(1);
  }

  @Test
  void aLogWithoutTheCuesThatTheServerInvokesNeverPasses() throws IOException {
    copy("cue-key-lost/logs/server.log", "server.log");
    Path client = copy("cue-key-lost/logs/client.log", "client.log");
    Files.write(
        client,
        Files.readAllLines(client).stream().filter(line -> !line.contains(": Display: ")).toList());
    Run run = Run.of("check", folder.toString());
    assertThat(run.exit()).isEqualTo(3);
    assertThat(lastLine(run)).contains("client shows no played cues");
  }

  @Test
  void aCopyOfPartOfALogIsNamedAndLeftOut() throws IOException {
    copy("cue-key-lost/logs/server.log", "server.log");
    copy("cue-key-lost/logs/server.log", "server - Copy.log");
    List<String> lines = Files.readAllLines(copy("cue-key-lost/logs/client.log", "client.log"));
    Files.write(folder.resolve("a.log"), lines.subList(0, lines.size() / 2));
    Run run = Run.of("check", folder.toString());
    assertThat(run.out())
        .contains(
            "2 prediction keys",
            "1 error.",
            "a.log is a copy of",
            "server - Copy.log is a copy of");
    assertThat(lastLine(run)).isEqualTo("FAIL: 1 finding to fix.");
  }

  @Test
  void twoRunsOfOneScriptDoNotShareTheServersActivations() throws IOException {
    copy("healthy-accepted/logs/server.log", "server.log");
    String client = Files.readString(copy("healthy-accepted/logs/client.log", "a.log"));
    Files.writeString(folder.resolve("b.log"), client.replace("2026.03.", "2026.04."));
    Run run = Run.of("check", folder.toString());
    assertThat(run.exit()).isEqualTo(3);
    assertThat(run.out()).contains("b.log and ", "are another client's");
  }

  @Test
  void theVerdictCountsTheBugsThatWereOnlySuspected() {
    String client = CASES.resolve("cue-key-lost/logs/client.log").toString();
    String verdict =
        "PASS: nothing that was checked fails the run. The input suggests 1 bug that it cannot confirm, marked \"suspected\".";
    assertThat(lastLine(Run.of("check", client))).isEqualTo(verdict);
    assertThat(lastLine(Run.of("check", client, "-o", folder.resolve("out") + "")))
        .isEqualTo(verdict);
  }

  @Test
  void anEarly54ServerPrintsNoKeyLineAndIsNotFiltered() throws IOException {
    for (String side : List.of("server.log", "client.log")) {
      Files.write(
          folder.resolve(side),
          Files.readAllLines(FIELD_CASES.resolve("engine/accepted/" + side)).stream()
              .filter(
                  line ->
                      !line.contains("ReplicatePredictionKey") && !line.contains("Accepted Client"))
              .map(
                  line ->
                      line.replace("5.6.1", "5.4.1").replace("with ServerTryActivateAbility ", ""))
              .toList());
    }
    assertThat(lastLine(Run.of("check", folder.toString()))).startsWith("PASS");
  }

  @Test
  void aClientThatOnlyLogsItsGrantsIsNotSorted() throws IOException {
    String grant =
        "[2026.03.02-18.00.05:000][300]LogAbilitySystem: Verbose: P_0: OnGiveAbility (Non-Auth): [%d] Default__GA_Dash_C. Level: 1";
    Path log =
        Files.write(
            folder.resolve("client.log"),
            IntStream.range(1, 9).mapToObj(grant::formatted).toList());
    assertThat(Run.of("check", log.toString()).out())
        .contains("INCONCLUSIVE")
        .doesNotContain("sorted");
  }

  @Test
  void aServerThatQuitsFirstIsNotCutShort() throws IOException {
    Path match = FIELD_CASES.resolve("messy/disconnect-mid-prediction-called-lost-ack-logs");
    Files.copy(match.resolve("client.log"), folder.resolve("client.log"));
    Files.write(
        folder.resolve("server.log"),
        Files.readAllLines(match.resolve("server.log")).stream()
            .takeWhile(line -> !line.contains("[2/0]"))
            .toList());
    assertThat(lastLine(Run.of("check", folder.toString())))
        .isEqualTo("PASS: nothing that was checked fails the run.");
  }
}
