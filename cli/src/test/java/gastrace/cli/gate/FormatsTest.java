package gastrace.cli.gate;

import static gastrace.cli.gate.Check.DOUBLE_CUE;
import static gastrace.cli.gate.Check.HEALTHY;
import static gastrace.cli.gate.Check.PHANTOM;
import static gastrace.cli.gate.Check.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gastrace.rules.checks.Catalog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xml.sax.InputSource;

class FormatsTest {
  /** As JSON text: a name that means something to each format. */
  private static final String AWKWARD =
      "=1+1,<a b=\\\"&\\\">'|[x](y){0}%0A\\n::error::z \\u001b[31m##teamcity[q]\\uFFFF体力";

  @TempDir Path folder;

  private static String xpath(Check check, String expression) throws Exception {
    return XPathFactory.newInstance()
        .newXPath()
        .evaluate(
            expression,
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(check.out()))));
  }

  private static List<CSVRecord> rows(Check check) throws IOException {
    return CSVFormat.RFC4180
        .builder()
        .setHeader()
        .get()
        .parse(new StringReader(check.out()))
        .getRecords();
  }

  private Check awkward(String format) throws IOException {
    return Check.of(
        Check.copy(PHANTOM, folder.resolve("a b,c"), "Health", AWKWARD), "--format", format);
  }

  @Test
  void junitHasACaseForEachRuleAndFailsThoseThatFailTheRun() throws Exception {
    Check check = Check.of(PHANTOM, "--format", "junit", "--ignore", "orphaned-key");
    assertThat(xpath(check, "count(//testcase)")).isEqualTo("" + Catalog.infos().size());
    assertThat(xpath(check, "//testsuite/@failures")).isEqualTo("1");
    assertThat(xpath(check, "//testcase[failure]/@name")).isEqualTo("phantom-attribute");
    assertThat(xpath(check, "//failure")).contains("client.jsonl:", "fix:");
    assertThat(xpath(check, "//testcase[@name='orphaned-key']/skipped/@message"))
        .isEqualTo("not selected");
    assertThat(xpath(check, "//testcase[@name='activation-rejected']/system-out"))
        .contains("GA_BloodPact");
    assertThat(
            xpath(
                Check.of(PHANTOM, "--format", "junit", "--fail-on", "warning"), "count(//failure)"))
        .isEqualTo("2");
  }

  @Test
  void inconclusiveRunIsNotGreenInAnyFormat() throws Exception {
    Path log = Check.quietLog(folder);
    Check junit = Check.of(log, "--format", "junit");
    // Only engine-warning can be checked.
    assertThat(xpath(junit, "count(//skipped)")).isEqualTo("" + (Catalog.infos().size() - 1));
    assertThat(xpath(junit, "//error/@message")).startsWith("inconclusive");
    assertThat(Check.of(log, "--format", "sarif").json())
        .containsEntry("/runs/0/invocations/0/executionSuccessful", "false");
    assertThat(Check.of(log, "--format", "github").out())
        .startsWith("::error title=gastrace::inconclusive");
    assertThat(Check.of(log, "--format", "teamcity").out())
        .contains("testFailed name='input'", "testIgnored name='orphaned-key'");
  }

  @Test
  void sarifLocatesEachFinding() throws IOException {
    Check check = Check.of(PHANTOM, "--format", "sarif");
    assertThat(check.json()).containsEntry("/version", "2.1.0");
    assertThat(check.json("/runs/0/results/*/ruleId"))
        .containsExactly("phantom-attribute", "activation-rejected");
    assertThat(check.json("/runs/0/results/*/level")).containsExactly("error", "warning");
    assertThat(check.json("/runs/0/tool/driver/rules/*/id"))
        .contains("phantom-attribute", "activation-rejected");
    assertThat(check.json("/runs/0/results/0/relatedLocations/*/physicalLocation/region/startLine"))
        .isEqualTo(
            Check.of(PHANTOM, "--format", "json").json("/findings/0/occurrences/0/evidence/*/line"))
        .isNotEmpty();
  }

  @Test
  void githubAnnotatesEachFinding() {
    assertThat(Check.of(PHANTOM, "--format", "github").out())
        .containsPattern(
            "(?m)^::error file=[^,]+\\.jsonl,line=\\d+,title=phantom-attribute Health::Health ")
        .containsPattern("(?m)^::warning file=.*title=activation-rejected");
  }

  @Test
  void githubGetsTenAnnotationsOfALevelAndTheRestInItsLog() throws IOException {
    for (int i = 10; i < 22; i++) {
      Check.copy(PHANTOM, folder.resolve("m" + i), "Health", "Health" + i);
    }
    Check.copy(PHANTOM, folder.resolve("m22"), "Health", "Health21");
    String out = Check.of("--each", folder, "--format", "github").out();
    List<String> errors = out.lines().filter(line -> line.startsWith("::error")).toList();
    assertThat(errors).hasSize(10);
    assertThat(errors.get(0)).contains("Health21", "in 2 of 13 matches");
    assertThat(errors.get(9)).contains("3 more errors");
    assertThat(out.lines().filter(line -> line.startsWith("error: Health"))).hasSize(3);
    assertThat(out).containsOnlyOnce("::warning");
  }

  @Test
  void teamCityFailsATestAndReportsStatistics() {
    assertThat(Check.of(PHANTOM, "--format", "teamcity").out())
        .containsOnlyOnce("##teamcity[testFailed ")
        .contains("testFailed name='phantom-attribute'", "key='gastrace.errors' value='1'");
  }

  @Test
  void csvHasARowForEachOccurrence() throws IOException {
    assertThat(rows(Check.of(PHANTOM, "--format", "csv")))
        .extracting(row -> row.get("rule"), row -> row.get("subject"), row -> row.get("key"))
        .containsExactlyInAnyOrder(
            tuple("phantom-attribute", "Health", "2"),
            tuple("activation-rejected", "GA_BloodPact", "2"));
    assertThat(Check.of(HEALTHY, "--format", "csv").out()).startsWith("rule,").hasLineCount(1);
  }

  @Test
  void csvOfManyMatchesHasOneHeader() throws IOException {
    assertThat(rows(Check.of("--each", DOUBLE_CUE, HEALTHY, REJECTED, "--format", "csv")))
        .extracting(row -> row.get("match"))
        .containsExactly(DOUBLE_CUE.toString(), REJECTED.toString());
  }

  @Test
  void junitOfManyMatchesHasASuiteForEach() throws Exception {
    Check check = Check.of("--each", DOUBLE_CUE, HEALTHY, folder, "--format", "junit");
    assertThat(xpath(check, "concat(count(//testsuite), /*/@failures, /*/@errors)"))
        .isEqualTo("311");
  }

  @Test
  void traceTextStaysText() throws Exception {
    assertThat(xpath(awkward("junit"), "//failure/@message")).contains("<a b=\"&\">", "体力");
    assertThat(rows(awkward("csv")))
        .flatExtracting(CSVRecord::toList)
        .noneMatch(cell -> cell.startsWith("="))
        .anyMatch(cell -> cell.startsWith("'=1+1,<a"));
    assertThat(awkward("teamcity").out().lines())
        .allMatch(
            line ->
                line.matches(
                    "##teamcity\\[\\w+( \\w+='([ -~&&[^'|\\[\\]]]|\\|['|\\[\\]n]|\\|0x)*+')+]"));
    Check github = awkward("github");
    assertThat(github.out().lines().filter(line -> line.startsWith("::"))).hasSize(2);
    assertThat(github.out()).contains("%250A", "a b%2Cc", "title=phantom-attribute =1+1%2C");
    Check sarif = awkward("sarif");
    assertThat(sarif.json().get("/runs/0/results/0/message/text"))
        .contains("{{0}}")
        .doesNotContain("](");
    assertThat(
            sarif.json().get("/runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri"))
        .startsWith("file:///")
        .contains("/a%20b%2Cc/");
    assertThat(awkward("text").out())
        .doesNotContain("##teamcity[")
        .doesNotContainPattern("(?m)^\\s*::");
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
        "markdown"
      })
  void noFormatHoldsControlCodesOrTheCommandLine(String format) throws IOException {
    assertThat(awkward(format).out()).doesNotContain("\u001b");
    Path logs =
        Check.copy(
            Path.of("../testdata/demo-logs"),
            folder.resolve("logs"),
            "Command Line: ",
            "Command Line: -AUTH_PASSWORD=swordfish ");
    Check check = Check.of(logs, "--format", format);
    assertThat(check.exit()).isEqualTo(1);
    assertThat(check.out() + check.err()).doesNotContain("swordfish");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "json", "jsonl", "csv", "junit", "sarif", "github", "teamcity"})
  void outputGetsTheReportAndTheTerminalTheSummary(String format) throws IOException {
    Path file = folder.resolve("reports/out");
    String expected = Check.of(PHANTOM, "--format", format).out();
    for (int run = 0; run < 2; run++) {
      Check check =
          Check.on(
              new ByteArrayOutputStream(),
              true,
              Map.of(),
              "check",
              PHANTOM,
              "--format",
              format,
              "--output",
              file);
      assertThat(check.exit()).isEqualTo(1);
      assertThat(check.out()).startsWith("2 prediction keys").contains("1 error, 1 warning");
      assertThat(Files.readString(file)).isEqualTo(expected);
    }
    assertThat(folder.resolve("reports").toFile().list()).containsExactly("out");
  }

  @Test
  void failedRunLeavesTheLastReport() throws IOException {
    Path file = Files.writeString(folder.resolve("out.txt"), "before");
    Check.of(folder.resolve("missing.log"), "--output", file).assertRefused("missing.log");
    assertThat(file).hasContent("before");
    Check.of(PHANTOM, "--output", folder).assertRefused("it is a folder");
    Check.of(PHANTOM, "--output", file.resolve("under")).assertRefused("is not a folder");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--output", "--write-baseline"})
  void inputsAreNeverOverwritten(String option) throws IOException {
    Path match = Check.copy(PHANTOM, folder.resolve("match"));
    Path server = match.resolve("server.jsonl");
    Check.of(server, option, match.resolve("../match/server.jsonl"))
        .assertRefused(option, "overwrit");
    Check.of(match, option, server).assertRefused("overwrit");
    Check.of("--each", match, option, server).assertRefused("overwrit");
    Check.of(option, server, match.resolve("client.jsonl")).assertRefused("overwrit");
    assertThat(server).hasSameBinaryContentAs(PHANTOM.resolve("server.jsonl"));

    Path excerpt = Files.writeString(folder.resolve("excerpt.txt"), "pasted");
    Check.of(folder + "/*.txt", option, excerpt).assertRefused("overwrit");
    Path config = Check.write(folder.resolve("config.json"), "{}");
    Check.of(match, "--config", config, option, config).assertRefused("overwrit");
  }
}
