package gastrace.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The text report, as someone reads it who must choose what to fix first. */
class TriageReportTest {
  private static final Path NIGHTLY = Path.of("../testdata/usage/each-hides-errors/nightly");
  private static final Path TWO_REASONS = Path.of("../testdata/usage/headline-wrong-reason/match");
  private static final Path DEMO = Path.of("../testdata/demo");

  @TempDir Path folder;

  private static List<String> headlines(Check check) {
    return check.out().lines().filter(line -> line.matches("(error|warning|note)\\[.*")).toList();
  }

  /** The tables' rows, with a bar between the cells. */
  private static List<String> rows(Check check) {
    return check
        .out()
        .lines()
        .filter(line -> line.matches("  (error|warning|note) .*"))
        .map(line -> line.strip().replaceAll(" {2,}", "|"))
        .toList();
  }

  @Test
  void errorsInOneMatchComeBeforeRejectionsInMany() throws IOException {
    Check check = Check.of("--each", NIGHTLY + "/*");
    assertThat(check.exit()).isEqualTo(1);
    assertThat(headlines(check)).hasSize(4).allMatch(line -> line.startsWith("error["));
    assertThat(rows(check).subList(0, 4)).allMatch(row -> row.matches("error\\|.*\\|1 of 3\\|.*"));
    int findings =
        Check.of("--each", NIGHTLY + "/*", "--format", "json").json("/ranking/*/rule").size();
    assertThat(rows(check)).hasSize(findings);
    assertThat(rows(check)).filteredOn(row -> row.contains("|2 of 3|2|2|")).hasSize(41);
    assertThat(headlines(Check.of("--each", NIGHTLY + "/*", "--all"))).hasSize(findings);
  }

  @Test
  void aHeadlineCountsEachReasonBeyondTheOccurrencesThatAreKept() {
    String claim = "The server rejected GA_Fire: 40 Status.Stunned, 1 Status.Dead (41 times";
    assertThat(Check.of(TWO_REASONS).out())
        .startsWith("warning[activation-rejected] " + claim + ", first 1.0 s into the match)");
    assertThat(Check.of(TWO_REASONS, "--format", "sarif").out()).contains(claim);
  }

  @Test
  void aHeadlineNamesNoClientThatOnlySomeOccurrencesAreOn() throws IOException {
    Path other = Check.copy(Check.PHANTOM, folder, "\"stream\":\"client\"", "\"stream\":\"pc-2\"");
    Check check = Check.of("--each", Check.PHANTOM, other);
    assertThat(headlines(check))
        .contains("error[phantom-attribute] Health stayed wrong on a client (2 times)");
    assertThat(check.out()).contains("for example: Health is 15 too low on client");
  }

  @Test
  void allListsEveryOccurrence() {
    assertThat(Check.of(TWO_REASONS).out()).doesNotContain("Every occurrence");
    for (Check check :
        List.of(Check.of(TWO_REASONS, "--all"), Check.of("--each", TWO_REASONS, "--all"))) {
      assertThat(check.out().lines().filter(line -> line.contains("  warning[")).distinct())
          .hasSize(41);
    }
  }

  @Test
  void onlyWhatLastsHasATimeAndThatIsALowerBound() {
    List<String> rows = rows(Check.of("--each", DEMO, Check.PHANTOM, NIGHTLY.resolve("m1")));
    assertThat(rows)
        .filteredOn(row -> row.contains("double-played-cue"))
        .singleElement()
        .asString()
        .endsWith("|1 of 3|1|1");
    // The round trip of 133 ms and the settling margin of 1 s, from the rollback.
    assertThat(rows)
        .contains("error|phantom-attribute|Health|GA_BloodPact|2 of 3|2|2|at least 1.1 s");
  }

  @Test
  void eachAddsUpTheNamesInAWarning() throws IOException {
    for (String match : List.of("a", "b")) {
      Files.write(
          Files.createDirectory(folder.resolve(match)).resolve("game.log"),
          List.of(
              "LogAbilitySystem: Warning: Removed Default__GE_Burn_C from 3 targets",
              "LogAbilitySystem: Warning: Removed Default__GE_" + match + "_C from 2 targets"));
    }
    assertThat(Check.of("--each", folder + "/*").out())
        .contains("names: GE_Burn (2), GE_a (1), GE_b (1)");
  }

  @Test
  void aFindingFromBeforeTheServersStreamHasNoNegativeTime() throws IOException {
    Path client = DEMO.resolve("client-1.jsonl");
    List<String> lines = new ArrayList<>(Files.readAllLines(DEMO.resolve("server.jsonl")));
    lines.subList(1, lines.size() * 2 / 3).clear();
    Path server = Files.write(folder.resolve("server.jsonl"), lines);
    assertThat(headlines(Check.of(server, client)))
        .anyMatch(line -> line.matches(".*[( ]\\d+\\.\\d s before the server's first event\\)"));
  }
}
