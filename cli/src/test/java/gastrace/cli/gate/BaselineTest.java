package gastrace.cli.gate;

import static gastrace.cli.gate.Check.CASES;
import static gastrace.cli.gate.Check.DOUBLE_CUE;
import static gastrace.cli.gate.Check.HEALTHY;
import static gastrace.cli.gate.Check.PHANTOM;
import static gastrace.cli.gate.Check.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselineTest {
  @TempDir Path folder;

  private Path file() {
    return folder.resolve("baseline.json");
  }

  private Path health(String cause, String severity) throws IOException {
    return Check.write(
        file(),
        "{'version':1,'baseline':[{'rule':'phantom-attribute','subject':'Health','cause':'%s','severity':'%s'}]}"
            .formatted(cause, severity));
  }

  @Test
  void isSortedWithAnEntryALine() throws IOException {
    assertThat(Check.of(PHANTOM, "--write-baseline", file()).exit()).isZero();
    assertThat(Files.readString(file()))
        .isEqualTo(
            """
            {
              "version": 1,
              "baseline": [
                {"rule":"activation-rejected","subject":"GA_BloodPact","cause":"tags","ability":"GA_BloodPact","severity":"warning"},
                {"rule":"phantom-attribute","subject":"Health","cause":"client-wrote-base","ability":"GA_BloodPact","severity":"error"}
              ]
            }
            """);
  }

  @Test
  void coversTheSameBugInAnotherMatchAndNoOtherBug() throws IOException {
    Check.of(PHANTOM, "--write-baseline", file());
    Path other = CASES.resolve("shooter-base-written-then-rejected/capture");
    Check same = Check.of(other, "--baseline", file(), "--format", "jsonl", "--fail-on", "note");
    assertThat(same.exit()).isZero();
    assertThat(same.out().lines()).hasSize(2).allMatch(line -> line.contains("\"baselined\":true"));

    Path renamed = Check.copy(PHANTOM, folder.resolve("match"), "Health", "Shield");
    Check fresh = Check.of(renamed, "--baseline", file());
    assertThat(fresh.exit()).isEqualTo(1);
    assertThat(fresh.out())
        .startsWith("error[phantom-attribute] Shield")
        .contains("1 error, 1 baselined");
  }

  @ParameterizedTest
  @CsvSource({
    "client-wrote-base,error,0",
    "unknown,error,0",
    "stale-key,error,1",
    "client-wrote-base,warning,1"
  })
  void matchesOnCauseUpToASeverity(String cause, String severity, int exit) throws IOException {
    assertThat(Check.of(PHANTOM, "--baseline", health(cause, severity)).exit()).isEqualTo(exit);
  }

  @Test
  void findingOfUnknownCauseMatchesAnyEntry() throws IOException {
    Check.of(PHANTOM, "--write-baseline", file());
    Path vague = Check.copy(PHANTOM, folder.resolve("match"), ",\"reason\":\"Status.Stunned\"", "");
    Check check = Check.of(vague, "--baseline", file(), "--fail-on", "warning", "--format", "json");
    assertThat(check.json("/findings/*/cause")).contains("unknown");
    assertThat(check.exit()).isZero();
  }

  @Test
  void coveredFindingsFailNoFormat() throws IOException {
    Path known = health("unknown", "error");
    assertThat(Check.of(PHANTOM, "--baseline", known, "--format", "junit").out())
        .contains("(baselined)")
        .doesNotContain("<failure");
    assertThat(Check.of(PHANTOM, "--baseline", known, "--format", "teamcity").out())
        .doesNotContain("testFailed");
    assertThat(Check.of(PHANTOM, "--baseline", known, "--format", "github").out())
        .contains("::notice file=")
        .doesNotContain("::error");
    assertThat(
            Check.of(PHANTOM, "--baseline", known, "--format", "sarif")
                .json("/runs/0/results/*/baselineState"))
        .containsExactly("new", "unchanged");
  }

  @Test
  void namesEntriesThatNoLongerFire() throws IOException {
    Path known = health("client-wrote-base", "error");
    Check fixed = Check.of(HEALTHY, "--baseline", known);
    assertThat(fixed.exit()).isZero();
    assertThat(fixed.out())
        .contains("phantom-attribute Health (client-wrote-base) no longer fires");
    assertThat(Check.of(HEALTHY, "--baseline", known, "--ignore", "phantom-attribute").out())
        .contains("not fully checked")
        .doesNotContain("no longer");
    assertThat(Check.of(PHANTOM, "--baseline", known).out()).doesNotContain("baseline entry");
  }

  @Test
  void entryIsStaleOnlyIfNoMatchHasIt() throws IOException {
    Path known = health("unknown", "error");
    assertThat(Check.of("--each", HEALTHY, PHANTOM, REJECTED, "--baseline", known).out())
        .doesNotContain("baseline entry");
    assertThat(Check.of("--each", HEALTHY, REJECTED, "--baseline", known).out())
        .containsOnlyOnce("no longer fires");
  }

  @Test
  void renewingDropsWhatIsFixedAndKeepsWhatWasNotChecked() throws IOException {
    Check.of("--each", PHANTOM, DOUBLE_CUE, "--write-baseline", file());
    assertThat(Files.readString(file())).contains("Health", "GameplayCue.Slam");
    Path fixed = Check.copy(HEALTHY, folder.resolve("fixed"), "GA_Dash", "GA_BloodPact");
    Check.of(
        fixed, "--ignore", "double-played-cue", "--baseline", file(), "--write-baseline", file());
    assertThat(Files.readString(file())).contains("GameplayCue.Slam").doesNotContain("Health");
  }

  @Test
  void theSameBugInANewAbilityIsNew() throws IOException {
    Check.of(PHANTOM, "--write-baseline", file());
    Path today = Check.copy(PHANTOM, folder.resolve("today"), "GA_BloodPact", "GA_NewThisWeek");
    assertThat(Check.of(today, "--baseline", file()).exit()).isEqualTo(1);

    Check both = Check.of("--each", PHANTOM, today, "--baseline", file(), "--format", "json");
    assertThat(both.json("/matches/*/verdict")).containsExactly("pass", "fail");
    assertThat(both.json())
        .containsEntry("/ranking/0/subject", "Health")
        .containsEntry("/ranking/0/baselined", "false");
  }

  @Test
  void aKnownAbilityDoesNotHideANewOneInTheSameRun() throws IOException {
    Check.of(PHANTOM, "--write-baseline", file());
    Path sessions = folder.resolve("sessions");
    Check.copy(PHANTOM, sessions.resolve("a"));
    Check.copy(PHANTOM, sessions.resolve("b"), "GA_BloodPact", "GA_NewThisWeek");
    assertThat(Check.of(sessions, "--baseline", file(), "--format", "github").out())
        .containsPattern("(?m)^::error .*phantom-attribute Health.*GA_NewThisWeek");
  }

  @Test
  void anEntryWithoutAnAbilityCoversAnyUntilItIsRenewed() throws IOException {
    Path known = health("client-wrote-base", "error");
    Path today = Check.copy(PHANTOM, folder.resolve("today"), "GA_BloodPact", "GA_NewThisWeek");
    Check before = Check.of(today, "--baseline", known);
    assertThat(before.exit()).isZero();
    assertThat(before.out()).contains("names no ability for 1 finding");
    Check.of(PHANTOM, "--baseline", known, "--write-baseline", known);
    assertThat(Check.of(today, "--baseline", known).exit()).isEqualTo(1);
  }

  @Test
  void anEntryWhoseAbilityDidNotRunIsKept() throws IOException {
    Check.of(DOUBLE_CUE, "--write-baseline", file());
    String written = Files.readString(file());
    Check idle = Check.of(HEALTHY, "--baseline", file(), "--format", "json");
    assertThat(idle.json("/stale/*/(ability|checked|reason)"))
        .containsExactly("GA_Slam", "false", "not-exercised");
    assertThat(idle.err()).contains("not exercised: GA_Slam ran 0 times");
    Check.of(HEALTHY, "--baseline", file(), "--write-baseline", file());
    assertThat(file()).hasContent(written);

    Path fixed = Check.copy(HEALTHY, folder.resolve("fixed"), "GA_Dash", "GA_Slam");
    assertThat(Check.of("--each", HEALTHY, fixed, "--baseline", file()).out())
        .contains("no longer fires: GA_Slam ran 1 time");
  }

  @Test
  void isNotWrittenFromARunThatProvesNothing() throws IOException {
    Check quiet = Check.of(Check.quietLog(folder), "--write-baseline", file());
    assertThat(quiet.exit()).isEqualTo(3);
    assertThat(quiet.err()).contains("no baseline was written");
    assertThat(
            Check.of("--each", PHANTOM, folder.resolve("gone"), "--write-baseline", file()).exit())
        .isEqualTo(2);
    assertThat(file()).doesNotExist();
  }

  @Test
  void replacesNoOtherFileAndIsReplacedByNoReport() throws IOException {
    Check.of(PHANTOM, "--output", file(), "--write-baseline", file()).assertRefused("overwrite");
    Check.of(PHANTOM, "--output", file(), "--baseline", health("unknown", "error"))
        .assertRefused("overwrite");
    Check.of(PHANTOM, "--write-baseline", Files.writeString(file(), "notes"))
        .assertRefused("not a baseline");
  }

  @Test
  void badFileIsNamed() throws IOException {
    Check.of(PHANTOM, "--baseline", file()).assertRefused("baseline.json", "no such file");
    Check.of(PHANTOM, "--baseline", Check.write(file(), "{'version':2,'baseline':[]}"))
        .assertRefused("baseline.json:1", "version 1");
    Check.of(PHANTOM, "--baseline", Check.write(file(), "{'version':1,'findings':[]}"))
        .assertRefused("not a baseline");
    Check.of(PHANTOM, "--baseline", Check.write(file(), "{\n<<<<<<< HEAD"))
        .assertRefused("baseline.json:2", "not valid JSON");
  }

  @Test
  void anEntryGoesWithItsProjectRuleButNotWithAForgottenConfig() throws IOException {
    Path config =
        Check.write(
            folder.resolve("config.json"),
            "{'rules':[{'name':'calm','never':'ev=ability.rejected'}]}");
    Check.of(PHANTOM, "--config", config, "--write-baseline", file());
    Check.of(PHANTOM, "--baseline", file(), "--write-baseline", file());
    Check.of(
        PHANTOM,
        "--config",
        config,
        "--ignore",
        "project:calm",
        "--baseline",
        file(),
        "--write-baseline",
        file());
    assertThat(Files.readString(file())).contains("project:calm");

    Check.write(config, "{}");
    Check renewal =
        Check.of(
            PHANTOM,
            "--config",
            config,
            "--format",
            "json",
            "--baseline",
            file(),
            "--write-baseline",
            file());
    assertThat(renewal.json("/stale/*/reason")).containsExactly("rule-removed");
    assertThat(Files.readString(file())).contains("Health").doesNotContain("project:calm");
  }
}
