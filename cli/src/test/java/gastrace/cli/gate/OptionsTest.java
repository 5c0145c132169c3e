package gastrace.cli.gate;

import static gastrace.cli.gate.Check.HEALTHY;
import static gastrace.cli.gate.Check.PHANTOM;
import static gastrace.cli.gate.Check.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.RuleInfo;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"error,1,0,3", "warning,1,1,3", "note,1,1,3", "never,0,0,0"})
  void failOnSetsTheLeastSeverityThatFails(String level, int error, int warning, int quiet)
      throws IOException {
    assertThat(Check.of(PHANTOM, "--fail-on", level).exit()).isEqualTo(error);
    assertThat(Check.of(REJECTED, "--fail-on", level).exit()).isEqualTo(warning);
    assertThat(Check.of(Check.quietLog(folder), "--fail-on", level).exit()).isEqualTo(quiet);
  }

  @Test
  void selectAndIgnoreChooseTheRules() throws IOException {
    Check selected = Check.of(PHANTOM, "--select", "activation-rejected", "--format", "json");
    assertThat(selected.json("/findings/*/rule")).containsExactly("activation-rejected");
    assertThat(selected.exit()).isZero();
    Check ignored = Check.of(PHANTOM, "--ignore", "activation-rejected", "--format", "json");
    assertThat(ignored.json("/findings/*/rule")).containsExactly("phantom-attribute");
    Check.of(PHANTOM, "--select", "orphaned-keys").assertRefused("Did you mean orphaned-key?");
    Check.of(PHANTOM, "--ignore", "all").assertRefused("no rule to run");
  }

  @Test
  void requiredRuleWithoutFullCoverageIsInconclusive() {
    Path client = HEALTHY.resolve("client.jsonl");
    assertThat(Check.of(client).exit()).isZero();
    Check check = Check.of(client, "--require", "can-apply-divergence");
    assertThat(check.exit()).isEqualTo(3);
    assertThat(check.out()).contains("can-apply-divergence is required");
    assertThat(Check.of(HEALTHY, "--require", "can-apply-divergence").exit()).isZero();
    Check.of(HEALTHY, "--require", "orphaned-key", "--ignore", "orphaned-key")
        .assertRefused("orphaned-key is required");
  }

  @Test
  void strictRefusesAMalformedLineEvenWithFailOnNever() throws IOException {
    Path match = Check.copy(HEALTHY, folder);
    Files.writeString(match.resolve("client.jsonl"), "{broken\n", StandardOpenOption.APPEND);
    assertThat(Check.of(match).exit()).isZero();
    Check strict = Check.of(match, "--strict", "--fail-on", "never");
    assertThat(strict.exit()).isEqualTo(2);
    assertThat(strict.out()).contains("client.jsonl:", "--strict");
  }

  @Test
  void emptyInputIsInconclusiveAndSaysSoWhereTheFormatCannot() {
    Check check = Check.of("--format", "jsonl");
    assertThat(check.exit()).isEqualTo(3);
    assertThat(check.out()).isEmpty();
    assertThat(check.err()).contains("inconclusive");
  }

  @Test
  void colourNeedsATerminalAndNoObjection() {
    assertThat(painted(true, Map.of())).isTrue();
    assertThat(painted(true, Map.of("NO_COLOR", "1"))).isFalse();
    assertThat(painted(true, Map.of("TERM", "dumb"))).isFalse();
    assertThat(painted(false, Map.of())).isFalse();
  }

  private static boolean painted(boolean terminal, Map<String, String> environment) {
    return Check.on(new ByteArrayOutputStream(), terminal, environment, "check", PHANTOM)
        .out()
        .contains("\u001b[");
  }

  @Test
  void badUsageAndBadInputGetAMessage() throws IOException {
    Check.of(folder.resolve("missing.log")).assertRefused("missing.log", "no such file");
    Check.of(Files.write(folder.resolve("a.log"), new byte[4096])).assertRefused("a.log", "binary");
    Check.of(PHANTOM, "--format", "yaml").assertRefused("yaml");
    Check.of(PHANTOM, "--engine", "five").assertRefused("five");
    Check.of("--no-such-option").assertRefused("--no-such-option");
  }

  @Test
  void explainListsTheRulesAndPrintsAPage() {
    assertThat(Check.command("explain").out())
        .contains(Catalog.infos().stream().map(RuleInfo::name).toList());
    assertThat(Check.command("explain", "engine-warning").out()).contains("engine-warning");
    Check.command("explain", "phantom").assertRefused("Did you mean phantom-attribute?");
  }

  @Test
  void setupFitsTheEngineVersion() {
    assertThat(Check.command("setup").out()).contains("-LogCmds=", "LogPredictionKey");
    assertThat(Check.command("setup", "--engine", "5.3").out())
        .contains("VLogAbilitySystem")
        .doesNotContain("LogPredictionKey");
  }

  @Test
  void closedPipeEndsQuietlyAndAFullDiskDoesNot() {
    Check closed = Check.on(failing("Broken pipe"), false, Map.of(), "check", PHANTOM);
    assertThat(closed.err()).isEmpty();
    assertThat(closed.exit()).isEqualTo(1);
    assertThat(Check.on(failing("Broken pipe"), false, Map.of(), "explain"))
        .isEqualTo(new Check(0, "", ""));
    Check.on(failing("No space left on device"), false, Map.of(), "check", HEALTHY)
        .assertRefused("No space left");
  }

  private static OutputStream failing(String message) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        throw new IOException(message);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        write(0);
      }
    };
  }
}
