package gastrace.cli.gate;

import static gastrace.cli.gate.Check.DOUBLE_CUE;
import static gastrace.cli.gate.Check.HEALTHY;
import static gastrace.cli.gate.Check.PHANTOM;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NightlyReportsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFurtherReportIsWhatItsFormatGivesAlone(boolean each) throws IOException {
    List<Object> inputs = each ? List.of("--each", PHANTOM, DOUBLE_CUE) : List.of(PHANTOM);
    List<String> formats = List.of("text", "jsonl", "csv", "junit", "markdown");
    List<Object> together = new ArrayList<>(inputs);
    formats.forEach(
        format -> together.add("--also=" + format + "=" + folder.resolve("a=" + format)));
    Check all = Check.of(together.toArray());
    assertThat(all.exit()).isEqualTo(1);
    assertThat(all.out()).isEqualTo(Files.readString(folder.resolve("a=text")));
    for (String format : formats) {
      List<Object> alone = new ArrayList<>(inputs);
      alone.add("--format=" + format);
      assertThat(Files.readString(folder.resolve("a=" + format)))
          .isEqualTo(Check.of(alone.toArray()).out());
    }
  }

  @Test
  void aFurtherReportNeedsAFormatAndAFileOfItsOwn() throws IOException {
    Path file = folder.resolve("report");
    Check.of(PHANTOM, "--also", "junit").assertRefused("junit=gastrace.xml");
    Check.of(PHANTOM, "--also", "junt=" + file).assertRefused("junt", "junit");
    Check.of(PHANTOM, "--also", "csv=" + file, "--output", file).assertRefused("overwrite");
    Check.of(PHANTOM, "--also", "csv=" + file, "--follow").assertRefused("--also", "--follow");
    Path match = Check.copy(PHANTOM, folder.resolve("match"));
    Check.of(match, "--also", "csv=" + match.resolve("client.jsonl")).assertRefused("--also");
    assertThat(file).doesNotExist();
  }

  @Test
  void markdownPutsWhatIsNewFirstHoweverRare() throws IOException {
    Path baseline = folder.resolve("baseline.json");
    Check.of("--each", PHANTOM, DOUBLE_CUE, "--write-baseline", baseline);
    Path again = Check.copy(DOUBLE_CUE, folder.resolve("again"));
    Path today = Check.copy(PHANTOM, folder.resolve("today"), "GA_BloodPact", "GA_New");
    Check check =
        Check.of(
            "--each", DOUBLE_CUE, again, today, "--baseline", baseline, "--format", "markdown");
    assertThat(check.out())
        .startsWith("## gastrace: FAIL")
        .containsSubsequence(
            "### New findings",
            "| error | phantom-attribute | Health | client-wrote-base | GA_New | in 1 of 3 matches",
            "\n    Health is 15 too low",
            "### Known findings",
            "GameplayCue.Slam",
            "not exercised: GA_BloodPact");
  }

  @Test
  void markdownSaysWhyARunProvesNothing() throws IOException {
    assertThat(Check.of(Check.quietLog(folder), "--format", "markdown").out())
        .startsWith("## gastrace: INCONCLUSIVE")
        .contains("### Not fully checked");
  }

  @Test
  void aNameStaysTextInMarkdownAndInTheIndex() throws IOException {
    Path match = Check.copy(PHANTOM, folder.resolve("match"), "Health", "<img>|[a](b)");
    Path index = folder.resolve("index.html");
    Check check = Check.of("--each", match, "--format", "markdown", "--also", "html=" + index);
    assertThat(check.out().lines().filter(line -> !line.startsWith("    ")))
        .anyMatch(line -> line.contains("\\<img\\>\\|\\[a\\](b)"))
        .noneMatch(line -> line.contains("<img>"));
    assertThat(Files.readString(index)).contains("&lt;img&gt;").doesNotContain("<img");
  }

  @Test
  void htmlOverManyMatchesIsAnIndexAndAPageForEachThatWasRead() throws IOException {
    Path index = folder.resolve("reports/last night.html");
    for (int run = 0; run < 2; run++) {
      Check check =
          Check.of(
              "--each", HEALTHY, folder.resolve("gone"), PHANTOM, "--format=html", "-o", index);
      assertThat(check.out()).contains("1 fail, 1 pass, 1 unreadable");
    }
    assertThat(Files.readString(index))
        .contains(
            "href=\"last%20night-1.html\"", "href=\"last%20night-3.html\"", "Health is 15 too low")
        .doesNotContain("night-2.html");
    assertThat(index.resolveSibling("last night-3.html"))
        .hasContent(Check.of(PHANTOM, "--format", "html").out());
    Check.of("--each", PHANTOM, "--format", "html").assertRefused("--output");
  }
}
