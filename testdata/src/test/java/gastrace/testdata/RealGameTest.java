package gastrace.testdata;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.testdata.scenario.AbilityNames;
import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import gastrace.testdata.scenario.Truth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Names, harmless lines and orders of lines that a real game's log has. */
class RealGameTest {
  private static final Scenario FAULTY =
      Scenario.of(5).withSeconds(30).withFaults(Fault.all()).withFaultsPerMinute(60);

  @TempDir Path folder;

  private List<String> lines(Scenario scenario, Form form, int machine) throws IOException {
    return Files.readAllLines(Simulation.run(scenario, form, folder).files().get(machine));
  }

  @ParameterizedTest
  @EnumSource(names = {"CPP", "CPP_PACKAGED"})
  void cppNamesChangeNothingElse(AbilityNames names) throws IOException {
    assertThat(withoutAbilities(lines(FAULTY.withNames(names), Form.LOGS, 1)))
        .isEqualTo(withoutAbilities(lines(FAULTY, Form.LOGS, 1)));
    assertThat(
            Simulation.run(FAULTY.withNames(names), Form.LOGS, folder).truths().stream()
                .map(Truth::subject))
        .contains("MyDash")
        .isEqualTo(
            Simulation.run(FAULTY, Form.LOGS, folder).truths().stream()
                .map(truth -> names.of(truth.subject()))
                .toList());
  }

  private static List<String> withoutAbilities(List<String> log) {
    return log.stream().map(line -> line.replaceAll("(GA_|My)\\w+", "")).toList();
  }

  @Test
  void anInstanceLosesTheNumberThatEndsItsClass() throws IOException {
    assertThat(String.join("\n", lines(FAULTY.withNames(AbilityNames.CPP), Form.LOGS, 0)))
        .contains("GiveAbility Default__MyFire_2 [", "] MyFire_0. Level", "] MyFire_1. Level")
        .doesNotContain("MyFire_2_", "GA_");
  }

  @Test
  void aPackagedInstanceHasAnotherNumberInEachProcess() throws IOException {
    Scenario packaged = FAULTY.withNames(AbilityNames.CPP_PACKAGED);

    assertThat(instances(lines(packaged, Form.LOGS, 1)))
        .isNotEmpty()
        .doesNotContainAnyElementsOf(instances(lines(packaged, Form.LOGS, 0)));
  }

  private static List<String> instances(List<String> log) {
    return log.stream()
        .filter(line -> line.contains("] MyDash_21474"))
        .map(line -> line.replaceAll(".*(MyDash_\\d+).*", "$1"))
        .toList();
  }

  @Test
  void chatterOnlyAddsLines() throws IOException {
    assertThat(lines(FAULTY.adding(Extra.CHATTER), Form.LOGS, 1))
        .containsSubsequence(lines(FAULTY, Form.LOGS, 1))
        .anyMatch(line -> line.contains("GameplayCueManager Found: "))
        .anyMatch(line -> line.contains("StartTimeAndDuration called with invalid Handle: "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"GE_Cost_TwinStrike", "GE_Cost_Javelin"})
  void theAckComesBeforeTheWorkOrAfterItUnderTheSameKey(String effect) throws IOException {
    List<String> server =
        lines(
            Scenario.of(1).withClients(1).withSeconds(200).adding(Extra.EARLY_SIGNALS),
            Form.CAPTURE,
            0);
    Set<String> acked = new HashSet<>();
    List<Boolean> ackedFirst = new ArrayList<>();
    for (String line : server.stream().filter(each -> each.contains("\"client\":")).toList()) {
      String key = line.replaceAll(".*\"key\":(\\d+).*", "$1");
      if (line.contains("key.acked")) {
        acked.add(key);
      } else if (line.contains(effect)) {
        ackedFirst.add(acked.contains(key));
      }
    }

    assertThat(ackedFirst).contains(true, false);
  }

  /** The recorder cannot see that an older server clears the key. */
  @ParameterizedTest
  @CsvSource({"CAPTURE, 0, false", "CAPTURE, 1, false", "RECORDER, 0, true", "RECORDER, 1, false"})
  void aStackHasItsWindowsKeyFrom57(Form form, int machine, boolean earlierToo) throws IOException {
    Predicate<String> keyed =
        line -> line.matches(".*effect.changed.*\"stacks\":2,\"key\":[1-9].*");

    assertThat(lines(Scenario.of(1).withEngine(EngineVersion.V5_7), form, machine)).anyMatch(keyed);
    assertThat(
            lines(Scenario.of(1).withEngine(EngineVersion.V5_6), form, machine).stream()
                .anyMatch(keyed))
        .isEqualTo(earlierToo);
  }

  @Test
  void aRefusedStackIsTakenBackInTheEnginesWords() throws IOException {
    Scenario scenario =
        Scenario.of(3).withEngine(EngineVersion.V5_7).withFaults(Fault.STACK_REFUSED);

    assertThat(
            lines(scenario, Form.LOGS, 1).stream()
                .filter(line -> line.contains("GE_Stoked") || line.contains("predicted stacks"))
                .collect(Collectors.joining("\n")))
        .containsSubsequence(
            "This Gameplay Effect [Def: Default__GE_Stoked_C",
            "OldStackCount: 1. NewStackCount: 2",
            "NumToRemove: 1",
            "OldStackCount: 2. NewStackCount: 1",
            "Removing local predicted stacks [1]");
  }
}
