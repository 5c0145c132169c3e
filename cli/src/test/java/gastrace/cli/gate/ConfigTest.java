package gastrace.cli.gate;

import static gastrace.cli.gate.Check.DOUBLE_CUE;
import static gastrace.cli.gate.Check.HEALTHY;
import static gastrace.cli.gate.Check.PHANTOM;
import static gastrace.cli.gate.Check.REJECTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.command.Main;
import gastrace.rules.engine.Confidence;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Impact;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Settings;
import gastrace.rules.engine.Severity;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest {
  @TempDir Path folder;

  private Check check(Path match, String config, String format) throws IOException {
    return Check.of(
        match, "--config", Check.write(folder.resolve("config.json"), config), "--format", format);
  }

  private Check check(Path match, String config) throws IOException {
    return check(match, config, "json");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aConfigMayComeFromAPipe() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    new Thread(
            new FutureTask<>(
                () -> Files.writeString(pipe, "{\"severity\":{\"phantom-attribute\":\"note\"}}")))
        .start();
    assertThat(Check.of(PHANTOM, "--config", pipe.toString()).exit()).isZero();
  }

  @Test
  void severityOfACauseWinsOverThatOfItsRule() throws IOException {
    assertThat(check(PHANTOM, "{'severity':{'phantom-attribute':'note'}}").exit()).isZero();
    assertThat(check(REJECTED, "{'severity':{'activation-rejected':'error'}}").exit()).isEqualTo(1);
    Check both =
        check(
            REJECTED,
            "{'severity':{'activation-rejected/tags':'note','activation-rejected':'error'}}");
    assertThat(both.json("/findings/*/severity")).containsExactly("note");
    Check other = check(REJECTED, "{'severity':{'activation-rejected/cost':'note'}}");
    assertThat(other.json("/findings/*/severity")).containsExactly("warning");
  }

  @Test
  void severityOfARuleDoesNotRaiseWhatIsOnlySuspected() {
    RuleInfo rule =
        new RuleInfo("rule", "", Severity.ERROR, RuleInfo.Rank.CUE, true, null, List.of());
    Finding suspected =
        new Finding(
            "rule",
            Severity.WARNING,
            Confidence.SUSPECTED,
            "unknown",
            "",
            1,
            1,
            0,
            Double.NaN,
            null,
            null,
            null,
            null,
            "",
            "",
            List.of(),
            List.of(),
            Set.of(),
            List.of(),
            new Impact(List.of(), null, null, false));
    for (Severity severity : Severity.values()) {
      Config config =
          new Config(
              "",
              Settings.DEFAULT,
              List.of(new Config.Grade(rule, null, severity)),
              List.of(),
              List.of(),
              RuleSet.BUILT_IN);
      assertThat(config.graded(suspected).severity())
          .isEqualTo(severity == Severity.NOTE ? Severity.NOTE : Severity.WARNING);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'attribute':'heal*'                              | activation-rejected
          'attribute':'Heal'                               | phantom-attribute activation-rejected
          'attribute':'*'                                  | activation-rejected
          'cue':'*'                                        | phantom-attribute activation-rejected
          'ability':'Default__GA_BloodPact_C'              | ""
          'ability':'GA_Dash'                              | phantom-attribute activation-rejected
          'rule':'activation-rejected','tag':'Status.*'    | phantom-attribute
          'rule':'activation-rejected','tag':'Cooldown.*'  | phantom-attribute activation-rejected
          'tag':'Status.*'                                 | phantom-attribute activation-rejected
          'cause':'client-wrote-base'                      | activation-rejected
          'subject':'GA_?loodPact'                         | phantom-attribute
          """)
  void exemptsWhatEveryPartMatches(String selector, String left) throws IOException {
    Check check = check(PHANTOM, "{'exemptions':[{" + selector + ",'reason':'intended'}]}");
    List<String> rules = check.json("/findings/*/rule");
    assertThat(String.join(" ", rules)).isEqualTo(left);
    assertThat(check.json()).containsEntry("/exempted", "" + (2 - rules.size()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"'cue':'GameplayCue.*'", "'effect':'GE_Slam'", "'ability':'GA_Slam'"})
  void exemptedFindingIsCountedWithItsReason(String selector) throws IOException {
    Check check =
        check(DOUBLE_CUE, "{'exemptions':[{" + selector + ",'reason':'it echoes'}]}", "text");
    assertThat(check.exit()).isZero();
    assertThat(check.out()).contains("1 exempted", "it echoes").doesNotContain("error[");
  }

  @Test
  void toleranceAndSettleMarginReachTheRules() throws IOException {
    assertThat(check(PHANTOM, "{'tolerance':{'absolute':14}}").exit()).isEqualTo(1);
    assertThat(check(PHANTOM, "{'tolerance':{'absolute':16}}").exit()).isZero();
    assertThat(check(PHANTOM, "{'tolerance':{'relative':0.2}}").exit()).isZero();
    assertThat(check(PHANTOM, "{'settleMargin':60}").exit()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'measure':'rejection-rate','max':0.5                        | within     | 0
          'measure':'rejection-rate','max':0.4                        | over       | 1
          'measure':'rejection-rate','max':0.5,'ability':'GA_*'       | over       | 1
          'measure':'rejection-rate','max':0,'ability':'GA_Dash'      | within     | 0
          'measure':'rejection-rate','max':0,'minActivations':3       | unmeasured | 0
          'measure':'occurrences','max':1,'cause':'tags'      | within     | 0
          'measure':'occurrences','max':0,'cause':'tags'      | over       | 1
          'measure':'occurrences','max':0,'rule':'orphaned-key'       | within     | 0
          """)
  void budgetFailsOnlyWhenExceeded(String budget, String state, int exit) throws IOException {
    Check check =
        check(PHANTOM, "{'severity':{'phantom-attribute':'note'},'budgets':[{" + budget + "}]}");
    assertThat(check.json()).containsEntry("/budgets/0/state", state);
    assertThat(check.exit()).isEqualTo(exit);
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "jsonl", "csv", "junit", "sarif", "github", "teamcity"})
  void everyFormatSaysWhichBudgetIsExceeded(String format) throws IOException {
    Check check = check(REJECTED, "{'budgets':[{'measure':'rejection-rate','max':0.05}]}", format);
    assertThat(format.matches("jsonl|csv") ? check.err() : check.out())
        .contains("1 of 1 (100", "the budget is 5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'exemption':[]}                                        | Did you mean exemptions?
          {'severity':{'phantom-atribute':'note'}}                | Did you mean phantom-attribute?
          {'severity':{'activation-rejected/cooldwn':'note'}}     | Did you mean cooldown?
          {'severity':{'orphaned-key':'warn'}}                    | Did you mean warning?
          {'exemptions':[{'atribute':'A','reason':'r'}]}          | Did you mean attribute?
          {'exemptions':[{'attribute':'A'}]}                      | reason
          {'exemptions':[{'attribute':'A','reason':' '}]}         | reason
          {'exemptions':[{'reason':'r'}]}                         | at least one of
          {'exemptions':{}}                                       | must be a list
          {'budgets':[{'measure':'rejectionRate','max':0}]}       | Did you mean rejection-rate?
          {'budgets':[{'measure':'rejection-rate','max':5}]}      | from 0 to 1
          {'budgets':[{'measure':'rejection-rate','max':0,'cue':'A'}]} | unknown field
          {'settleMargin':-1}                                     | from 0 to 600
          {'settleMargin':1,'settleMargin':2}                     | given twice
          {'version':2}                                           | version 1
          {'severity':{                                           | not valid JSON
          {} {}                                                   | more follows
          []                                                      | must be an object
          """)
  void mistakeIsNamedWithItsLine(String config, String problem) throws IOException {
    check(HEALTHY, "\n" + config).assertRefused("config.json:2: ", problem);
  }

  @Test
  void readsWhatAWindowsEditorWrites() throws IOException {
    String text = "\uFEFF{ // ours\r\n\"severity\": {\"phantom-attribute\": \"note\",},}";
    for (var charset : List.of(UTF_8, StandardCharsets.UTF_16LE)) {
      Path file = Files.writeString(folder.resolve("config.json"), text, charset);
      assertThat(Check.of(PHANTOM, "--config", file).exit()).isZero();
    }
  }

  /** A process of its own, since a JVM cannot change its working folder. */
  @Test
  void isFoundInTheWorkingFolder() throws Exception {
    Check.write(
        folder.resolve("gastrace.json"), "{'exemptions':[{'attribute':'Health','reason':'ours'}]}");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "check",
                PHANTOM.toAbsolutePath().toString())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .contains("gastrace.json exempts 1 occurrence");
    assertThat(process.waitFor()).isZero();
  }
}
