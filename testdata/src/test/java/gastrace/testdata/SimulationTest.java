package gastrace.testdata;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.GameStyle;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
  private static final Scenario FAULTY =
      Scenario.of(5).withSeconds(40).withFaults(Fault.all()).withFaultsPerMinute(60);

  @TempDir Path folder;

  private List<String> lines(Scenario scenario, Form form, int machine) throws IOException {
    return Files.readAllLines(Simulation.run(scenario, form, folder).files().get(machine));
  }

  @ParameterizedTest
  @EnumSource(Form.class)
  void theSameSeedGivesTheSameBytesAndAnotherDoesNot(Form form) throws IOException {
    Outcome first = Simulation.run(FAULTY, form, folder.resolve("first"));
    Outcome again = Simulation.run(FAULTY, form, folder.resolve("again"));
    Outcome other = Simulation.run(FAULTY.withSeed(6), form, folder.resolve("other"));

    assertThat(again.truths()).isEqualTo(first.truths());
    for (int i = 0; i < first.files().size(); i++) {
      assertThat(Files.mismatch(first.files().get(i), again.files().get(i))).isEqualTo(-1);
      assertThat(Files.mismatch(first.files().get(i), other.files().get(i))).isNotEqualTo(-1);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"RECORDER", "LOGS"})
  void watchingDoesNotChangeTheMatch(Form form) throws IOException {
    Outcome captured = Simulation.run(FAULTY, Form.CAPTURE, folder);

    assertThat(Simulation.run(FAULTY.withFiller(true), form, folder).truths())
        .isEqualTo(captured.truths());
  }

  @Test
  void theKeyCountIsThatOfTheFullCapture() throws IOException {
    Outcome outcome = Simulation.run(Scenario.of(1).withClients(1), Form.CAPTURE, folder);

    assertThat(Files.readAllLines(outcome.files().get(1)))
        .filteredOn(line -> line.contains("\"key.opened\""))
        .hasSize((int) outcome.clientKeys())
        .hasSizeGreaterThan(100);
  }

  @Test
  void sixtyFourClientsEachGetAFile() throws IOException {
    Outcome outcome =
        Simulation.run(Scenario.of(1).withClients(64).withSeconds(2), Form.LOGS, folder);

    assertThat(outcome.files())
        .hasSize(65)
        .startsWith(folder.resolve("server.log"))
        .endsWith(folder.resolve("client-64.log"));
  }

  @Test
  void aRecordersClientSeesRootsAndNoVerdictsAndInfersCueKeys() throws IOException {
    List<String> client = lines(FAULTY.withStyle(GameStyle.SHOOTER), Form.RECORDER, 1);

    assertThat(client)
        .anyMatch(line -> line.contains("\"root\":"))
        .anyMatch(line -> line.contains("\"key.rejected\""))
        .noneMatch(
            line ->
                line.matches(
                    ".*\"(parent|ability\\.accepted|ability\\.rejected|NoPredictionKey)\".*"));
    assertThat(client)
        .filteredOn(line -> line.contains("\"cue.played\""))
        .anyMatch(line -> line.contains("\"origin\":\"predicted\""))
        .anyMatch(line -> line.contains("\"origin\":\"replicated\""))
        .allMatch(line -> line.contains("\"Removed\"") != line.contains("\"inferred\""));
  }

  @Test
  void aRecordersServerReplacesAProvisionalIdAndNeverUsesItAgain() throws IOException {
    List<String> uses =
        lines(FAULTY, Form.RECORDER, 0).stream()
            .filter(line -> line.contains("\"server/local:1\""))
            .toList();

    assertThat(uses.get(0)).contains("\"actor\":\"server/local:1\"");
    assertThat(uses.get(uses.size() - 1))
        .contains("\"actor\":\"net:10.AbilitySystemComponent\"", "\"was\":\"server/local:1\"");
  }

  @Test
  void aRecorderMissesIdleWindowsAndAnOverwrittenAck() throws IOException {
    Scenario scenario = Scenario.of(1).withClients(1).withFaults(Fault.RING_SLOT_OVERWRITTEN);
    int lost =
        Simulation.run(scenario, Form.CAPTURE, folder).truths().stream()
            .filter(truth -> !truth.optional())
            .findFirst()
            .orElseThrow()
            .key();
    Predicate<String> ack =
        line -> line.contains("key.acked") && line.contains("\"key\":" + lost + ",");
    Predicate<String> idle =
        line -> line.contains("key.opened") && line.endsWith("\"key\":" + (lost + 1) + "}");

    assertThat(lines(scenario, Form.CAPTURE, 0)).anyMatch(ack);
    assertThat(lines(scenario, Form.CAPTURE, 1)).anyMatch(idle);
    assertThat(lines(scenario, Form.RECORDER, 0)).noneMatch(ack);
    assertThat(lines(scenario, Form.RECORDER, 1)).noneMatch(idle);
  }

  @ParameterizedTest
  @EnumSource(names = {"CAPTURE", "RECORDER"})
  void bothSidesEndOnTheSameValues(Form form) throws IOException {
    Scenario scenario = Scenario.of(2).withStyle(GameStyle.SHOOTER);

    assertThat(lastValues(lines(scenario, form, 1)))
        .isNotEmpty()
        .isEqualTo(lastValues(lines(scenario, form, 0)));
  }

  private static Map<String, String> lastValues(List<String> capture) {
    Pattern value =
        Pattern.compile(
            "\"actor\":\"(net[^\"]+\",\"attribute\":\"(?:Health|MoveSpeed))\".*\"current\":([\\d.]+)");
    Map<String, String> last = new HashMap<>();
    capture.stream()
        .map(value::matcher)
        .filter(Matcher::find)
        .forEach(found -> last.put(found.group(1), found.group(2)));
    return last;
  }

  @ParameterizedTest
  @CsvSource({
    "V5_3, PredictionLey, : Activated [",
    "V5_4_1, : Activated [, ReplicatePredictionKey",
    "V5_4, ReplicatePredictionKey, Accepted ClientActivation",
    "V5_5, Accepted ClientActivation, Required Tags (",
    "V5_6, Required Tags (Status.Stunned), PredictionLey"
  })
  void eachVersionHasItsOwnWording(EngineVersion engine, String present, String absent)
      throws IOException {
    assertThat(lines(FAULTY.withEngine(engine), Form.LOGS, 0))
        .anyMatch(line -> line.contains("Engine Version: " + engine.number()))
        .anyMatch(line -> line.contains(present))
        .noneMatch(line -> line.contains(absent));
  }

  @Test
  void anEditorLogMixesTheSidesAndSharesTheKeyCounter() throws IOException {
    List<String> log = lines(Scenario.of(1), Form.EDITOR_LOG, 0);

    assertThat(log)
        .anyMatch(line -> line.contains("Auth: 1"))
        .anyMatch(line -> line.contains("Auth: 0"));
    assertThat(
            log.stream()
                .filter(line -> line.contains("Sent key"))
                .map(line -> line.substring(line.indexOf("Sent key"))))
        .isNotEmpty()
        .doesNotHaveDuplicates();
  }

  @Test
  void fillerLeavesThreeLinesInTenToAbilities() throws IOException {
    List<String> log = lines(Scenario.of(1).withFiller(true), Form.LOGS, 1);
    long abilityLines =
        log.stream()
            .filter(line -> line.matches(".*]Log(AbilitySystem|Gameplay|PredictionKey).*"))
            .count();

    assertThat(abilityLines / (double) log.size()).isBetween(0.29, 0.31);
  }
}
