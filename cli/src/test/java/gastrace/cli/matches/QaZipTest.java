package gastrace.cli.matches;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.accuracy.Json;
import gastrace.cli.input.Run;
import gastrace.testdata.scenario.Truth;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From QA's zip and a time of day to the bug. */
class QaZipTest {
  @TempDir static Path folder;
  private static QaZip qa;
  private static String zip;
  private static Truth bug;

  @BeforeAll
  static void build() throws IOException {
    qa = QaZip.sample(folder);
    zip = qa.path().toString();
    bug =
        qa.latest().outcome().truths().stream()
            .filter(truth -> truth.rule().equals("phantom-attribute") && !truth.optional())
            .filter(truth -> QaZip.machineOf(truth.client()).equals("PC-3"))
            .findFirst()
            .orElseThrow();
  }

  private static List<String> rows(Run run) {
    assertThat(run.exit()).as(run.err()).isEqualTo(0);
    return run.out().lines().skip(1).toList();
  }

  private static Run query(String match, String command) {
    return match.isEmpty()
        ? Run.of("query", zip, "--format", "csv", "-c", command)
        : Run.of("query", zip, "--match", match, "--format", "csv", "-c", command);
  }

  @Test
  void matchesListsEachRunWithItsMachines() {
    List<String> rows = rows(Run.of("matches", zip, "--format", "csv"));
    assertThat(rows.size()).isEqualTo(3);
    for (int i = 0; i < rows.size(); i++) {
      List<String> cells = List.of(rows.get(i).split(",", -1));
      assertThat(cells.get(0)).isEqualTo(String.valueOf(i + 1));
      assertThat(LocalDateTime.parse(cells.get(1))).isEqualTo(qa.runs().get(i).start());
      assertThat(cells.subList(3, 5)).isEqualTo(List.of("Server", "PC-1 PC-2 PC-3 PC-4"));
      assertThat(Integer.parseInt(cells.get(5)))
          .isEqualTo(rows(query(cells.get(0), "keys")).size());
    }
  }

  @Test
  void aPlayerAndALocalMinuteLeadToThePlantedBug() {
    Run run =
        query(
            "latest",
            "findings rule=phantom-attribute time=14:32 client="
                + QaZip.machineOf(bug.client())
                + " --columns subject,key,clock");
    String row =
        rows(run).stream()
            .filter(each -> each.startsWith("Health," + bug.key() + ","))
            .findFirst()
            .orElseThrow();
    LocalDateTime clock = LocalDateTime.parse(row.substring(row.lastIndexOf(',') + 1));
    assertThat(Duration.between(qa.latest().timeOf(bug), clock).abs().toMillis()).isLessThan(1000);
    assertThat(run.err()).contains("local time, UTC-08:00");
  }

  @Test
  void twoCommandsLeadFromTheSymptomToThePlantedBug() {
    assertThat(Run.of("matches", zip).out()).containsPattern("3 +2026-03-14 22:32:10 .*PC-3");
    Run why = Run.of("query", zip, "--match", "latest", "-c", "why Health --at 14:32 client=PC-3");
    assertThat(why.exit()).as(why.err()).isEqualTo(0);
    String first = why.out().split("\n\n", -1)[1];
    assertThat(first).containsPattern("^\\w+\\[phantom-attribute] Health .* PC-3");
    assertThat(first).contains("key " + bug.key() + ", GA_Overcharge, cause client-wrote-base");
    assertThat(first).contains("fix: the client set the attribute directly");
    assertThat(why.out()).containsPattern("PC-3 .* " + bug.key() + " +GA_Overcharge +rejected");
    assertThat(why.out()).doesNotContainPattern("PC-[124]|backup");
  }

  @Test
  void eachMatchHasItsOwnVerdict() {
    assertThat(Run.of("check", zip, "--match", "1").exit()).isEqualTo(1);
    assertThat(Run.of("check", zip, "--match", "2").exit()).isEqualTo(0);
    Run all = Run.of("check", zip, "--match", "all", "--format", "json");
    assertThat(all.exit()).isEqualTo(1);
    assertThat(
            found("\"match\":(\\d),\"exit\":(\\d)", all).stream()
                .map(each -> each.group(1) + ":" + each.group(2))
                .toList())
        .isEqualTo(List.of("1:1", "2:0", "3:" + Run.of("check", zip, "--match", "latest").exit()));
    Run missing = Run.of("check", zip, "--match", "4");
    assertThat(missing.exit()).isEqualTo(2);
    assertThat(missing.err()).contains("holds 3 matches");
  }

  @Test
  void aReportOverSeveralListsThemAndPutsTheNewestFirst() {
    for (Run run : List.of(Run.of("check", zip), Run.of("check", zip, "--match", "all"))) {
      assertThat(run.out()).startsWith("The input holds 3 matches:");
      assertThat(found("== Match (\\d)", run).stream().map(each -> each.group(1)).toList())
          .isEqualTo(List.of("3", "2", "1"));
      assertThat(run.out()).doesNotContain(rows(query("", "keys")).size() + " keys");
    }
  }

  @Test
  void timeFiltersFindTheirMatchAmongSeveral() {
    assertThat(rows(query("", "keys time>22:31:30 time<22:33:30")).size())
        .isEqualTo(rows(query("3", "keys")).size());
    assertThat(rows(query("", "keys time>=23:59 time<=00:00")).size())
        .isEqualTo(rows(query("2", "keys")).size());
    assertThat(rows(query("", "attrs --at 10:00")).size())
        .isEqualTo(rows(query("1", "attrs")).size());
  }

  @Test
  void aTimeThatMissesGivesTheRangeOnBothClocks() {
    Run run = query("latest", "around 09:15");
    assertThat(run.exit()).isEqualTo(2);
    assertThat(found("from 22:32:10 to .*, which is from 14:32:10 to .* local", run.err()).size())
        .as(run.err())
        .isEqualTo(1);
  }

  @Test
  void aStreamStillAnswersToItsNumberedName() {
    List<String> clients = rows(query("latest", "keys client=MyGame* --by client"));
    assertThat(clients.size()).isEqualTo(4);
    assertThat(rows(query("latest", "keys client=MyGame-3 --by client")).size()).isEqualTo(1);
  }

  @Test
  void evidenceNamesAnInputAndCarriesTheStampOfItsLine() throws IOException {
    Run run = Run.of("check", zip, "--match", "latest", "--format", "jsonl");
    MatchResult step =
        found("\"path\":\"([^\"]+)\",\"line\":(\\d+),\"time\":[^,]+,\"clock\":\"([^\"]+)\"", run)
            .get(0);
    String entry = step.group(1).substring(step.group(1).indexOf("!/"));
    Path unpacked = folder.resolve("entry.log");
    try (FileSystem archive = FileSystems.newFileSystem(qa.path())) {
      Files.copy(archive.getPath(entry.substring(1)), unpacked);
    }
    String line = Files.readAllLines(unpacked).get(Integer.parseInt(step.group(2)) - 1);
    assertThat(step.group(3).replaceAll("\\D", ""))
        .isEqualTo(line.substring(1, 24).replaceAll("\\D", ""));
    assertThat(rows(Run.of("matches", zip + entry)).size())
        .isEqualTo(rows(Run.of("matches", unpacked.toString())).size());
    assertThat(rows(Run.of("matches", zip + "!/Server", zip + "!/PC-1/")).size()).isEqualTo(3);
    assertThat(Run.of("matches", zip + "!/PC-9").err()).contains("no such file or folder in");
  }

  @Test
  void convertWritesOnlyThePickedMatch() throws IOException {
    Path capture =
        Files.writeString(
            folder.resolve("one.jsonl"), Run.of("convert", zip, "--match", "1").out());
    assertThat(Run.of("check", capture.toString(), "--format", "jsonl").findings())
        .isEqualTo(Run.of("check", zip, "--match", "1", "--format", "jsonl").findings());
  }

  private static List<MatchResult> found(String pattern, Run run) {
    return found(pattern, run.out());
  }

  private static List<MatchResult> found(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().toList();
  }

  @Test
  void noFormatPassesOffASumAsOneMatch() throws IOException {
    List<String> keys =
        rows(Run.of("matches", zip, "--format", "csv")).stream()
            .map(row -> row.split(",", -1)[5])
            .toList();
    Json report = Json.parse(Run.of("check", zip, "--format", "json").out());
    assertThat(report.get("perMatch").items())
        .map(match -> match.get("keys").text("total"))
        .isEqualTo(keys);
    assertThat(report.get("perMatch").items().get(2).get("findings").items())
        .anyMatch(finding -> finding.text("rule").equals(bug.rule()));
    assertThat(report.get("perMatch").items().get(1).get("findings").items())
        .noneMatch(finding -> finding.text("severity").equals("error"));
    for (String format : List.of("github", "markdown")) {
      assertThat(Run.of("check", zip, "--format", format).out())
          .contains("Match 3: " + keys.get(2) + " ", "in match 3: ")
          .doesNotContain("rate: ");
    }
    assertThat(query("", "stats").err()).contains("3 matches together");
    assertThat(query("3", "stats").err()).doesNotContain("together");
    Path config =
        Files.writeString(
            folder.resolve("budget.json"),
            "{\"budgets\":[{\"measure\":\"round-trip\",\"max\":0}]}");
    assertThat(Run.of("check", zip, "--config", config.toString()).out())
        .contains("the budget is 0 ms (3 matches together");
  }
}
