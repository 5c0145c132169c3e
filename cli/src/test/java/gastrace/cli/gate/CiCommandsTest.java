package gastrace.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A build agent obeys commands wherever they stand in a step's output. */
class CiCommandsTest {
  private static final String NAME =
      "::stop-commands::x ###teamcity[buildStop] ##[error]y ##vso[task.complete]";

  @TempDir Path folder;
  private Path match;

  @BeforeEach
  void nameAnAttributeAndAnAbilityLikeCommands() throws IOException {
    match = Check.copy(Check.PHANTOM, folder, "Health", NAME, "GA_BloodPact", NAME);
  }

  private static void assertInert(Check run) {
    assertThat(run.out()).contains("buildStop");
    assertThat(run.out() + run.err())
        .doesNotContain("##teamcity[buildStop", "##[", "##vso[")
        .doesNotContainPattern("(?m)^\\s*::stop");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "text",
        "json",
        "jsonl",
        "csv",
        "junit",
        "sarif",
        "github",
        "teamcity",
        "markdown",
        "html"
      })
  void noReportPassesOneOn(String format) {
    assertInert(Check.of(match, "--select", "all", "--format", format));
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "csv", "json"})
  void noAnswerPassesOneOn(String format) {
    assertInert(
        Check.command(
            "query", match, "--format", format, "-c", "keys --columns ability", "-c", "findings"));
  }

  @Test
  void jsonStillReadsBackAsTheSameText() throws IOException {
    assertThat(Check.of(match, "--format", "json").json("/findings/*/subject")).contains(NAME);
    assertThat(Check.of(match, "--format", "jsonl").json("/subject")).contains(NAME);
    assertThat(Check.command("query", match, "-c", "keys --format json").json("/*/ability"))
        .contains(NAME);
    Check converted = Check.command("convert", match);
    assertInert(converted);
    assertThat(converted.json("/ability")).containsExactly(NAME);
  }
}
