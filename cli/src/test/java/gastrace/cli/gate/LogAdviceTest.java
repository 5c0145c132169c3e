package gastrace.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a report says about logs that show too little. */
class LogAdviceTest {
  private static final Path VERBOSE = Path.of("../testdata/field-cases/engine/written-base");
  private static final String ALL_BUT_DISPLAY = "Log(?!AbilitySystem: Display|Init|Net).*";

  @TempDir Path folder;

  /** Checks the match without its command lines, and without each side's lines of some kind. */
  private String without(String onClient, String onServer) throws IOException {
    for (String side : List.of("client", "server")) {
      String dropped = ".*(Command Line|" + (side.equals("client") ? onClient : onServer) + ").*";
      Files.write(
          folder.resolve(side + ".log"),
          Files.readAllLines(VERBOSE.resolve(side + ".log")).stream()
              .filter(line -> !line.matches(dropped))
              .toList());
    }
    return Check.of(folder).out();
  }

  @Test
  void oneVerboseCategoryIsToldWhichAreMissing() throws IOException {
    String others = "LogGameplayEffects|LogPredictionKey|GameplayCue\\.";
    assertThat(without(others, others))
        .contains(
            "client.log: LogGameplayEffects VeryVerbose, LogPredictionKey VeryVerbose, AbilitySystem.DisplayGameplayCues 1.",
            "server.log: LogGameplayEffects VeryVerbose, LogPredictionKey VeryVerbose.",
            "on screen")
        .doesNotContain("LogAbilitySystem VeryVerbose");
  }

  @Test
  void onlyTheSideThatLacksASwitchIsNamed() throws IOException {
    assertThat(without("nothing", ALL_BUT_DISPLAY))
        .containsOnlyOnce("Missing from")
        .contains("server.log: LogAbilitySystem VeryVerbose, LogGameplayEffects")
        .contains("2 accepted")
        .doesNotContain("DisplayGameplayCues", "To check more");
  }

  @Test
  void theDefaultVerbosityCountsRejectionsAlone() throws IOException {
    assertThat(without(ALL_BUT_DISPLAY + "|GameplayCue\\.", ALL_BUT_DISPLAY))
        .contains("\n1 rejection. ", "To log more")
        .doesNotContain("accepted", "Missing from", "To check more", "Run Under One Process");
  }

  @Test
  void fullLogsNeedNoAdvice() throws IOException {
    assertThat(without("nothing", "nothing"))
        .doesNotContain("To log more", "Missing from", "To check more");
  }

  @Test
  void oneSideIsAskedForTheOtherAndForNoSwitch() {
    assertThat(Check.of(VERBOSE.resolve("client.log")).out())
        .contains("add the server's log")
        .doesNotContain("Verbose", "a client's log from");
    assertThat(Check.of(VERBOSE.resolve("server.log")).out())
        .contains("add a client's log")
        .doesNotContain("Verbose", "the server's log from");
  }

  @Test
  void aServerFromAnotherMatchIsNotAskedForAgain() {
    assertThat(Check.of(VERBOSE.resolve("client.log"), "../testdata/demo-logs/server.log").out())
        .contains("no server side")
        .doesNotContain("To check more");
  }

  @Test
  void aVerboseLogWithoutPlayIsAskedForNoSwitch() throws IOException {
    Path idle = folder.resolve("client.log");
    Files.write(
        idle,
        Files.readAllLines(VERBOSE.resolve("client.log")).stream()
            .takeWhile(line -> !line.contains("LogPredictionKey: "))
            .filter(line -> !line.contains("LogAbilitySystem: "))
            .toList());
    assertThat(Check.of(idle).out())
        .contains("shows no predicted ability")
        .doesNotContain("Verbose", "DisplayGameplayCues");
  }

  @Test
  void onlyAnEditorLogIsToldToSplitItsProcesses() throws IOException {
    Path editor = Path.of("../testdata/cases/healthy-editor/logs");
    assertThat(Check.of(editor).out())
        .contains("Run Under One Process")
        .doesNotContain("Verbose", "To check more");
    assertThat(without("nothing", "nothing")).doesNotContain("Run Under One Process");
  }

  @Test
  void aRejectionWithoutAReasonAsksForNothingThatWasGiven() {
    assertThat(Check.of("../testdata/field-cases/engine/denied-by-switch").out())
        .contains("cause unknown", "DenyClientActivations")
        .doesNotContain("Verbose", "server's log");
  }

  @Test
  void setupNamesTheEditorsFieldsAndOnlyCommandsThatTheVersionHas() {
    assertThat(Check.command("setup").out())
        .contains(
            "Additional Launch Parameters",
            "Additional Server Launch Parameters",
            "Log LogGameplayEffects VeryVerbose",
            "r.EnableDrawDebugHelpers 0");
    assertThat(Check.command("setup", "--engine", "5.4").out())
        .contains("AbilitySystem.GameplayCue.DisplayDuration")
        .doesNotContain("EnableDrawDebugHelpers");
  }
}
