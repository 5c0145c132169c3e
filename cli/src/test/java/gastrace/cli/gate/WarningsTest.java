package gastrace.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The engine's warnings and its unknown lines, from a log to the report. */
class WarningsTest {
  private static final Path HEALTHY = Path.of("../testdata/field-cases/engine/accepted");
  private static final String UNSET =
      "Error: FGameplayEffectSpec::GetMagnitude called for Data %s on Def Default__GE_Hit_C when magnitude had not yet been set by caller.";
  private static final List<String> WARNINGS =
      List.of(
          UNSET.formatted("Hit.Frost"),
          UNSET.formatted("Hit.Shock"),
          UNSET.formatted("Hit.Shock"),
          "Warning: UAbilityTask_PlayMontageAndWait called in Ability GA_Cut_C_0 failed to play montage AM_Cut_2; Task Instance Name None.",
          "Warning: Removed Default__GE_Burn_C from 3 targets",
          "Warning: Removed Default__GE_Chill_C from 12 targets");

  @TempDir Path folder;

  private Path log(List<String> messages) throws IOException {
    return Files.write(
        folder.resolve("game.log"),
        messages.stream().map(message -> "LogAbilitySystem: " + message).toList());
  }

  @Test
  void countsEachNameAndGroupsUnknownWarningsByShape() throws IOException {
    Check check = Check.of(log(WARNINGS));
    assertThat(check.out())
        .contains(
            "names: GE_Hit (3), Hit.Shock (2), Hit.Frost (1)",
            "names: GA_Cut (1), AM_Cut_2 (1)",
            "Removed * from * targets (2 times)",
            "Removed Default__GE_Burn_C from 3 targets",
            "names: GE_Burn (1), GE_Chill (1)",
            "Not checked: every rule about prediction")
        .doesNotContain("skipped");
    assertThat(Check.of(log(WARNINGS), "--format", "json").out().replaceAll("\\s", ""))
        .contains(
            "\"names\":{\"GE_Hit\":3,\"Hit.Shock\":2,\"Hit.Frost\":1}",
            "\"engine-warning\":{\"state\":\"full\"");
  }

  @ParameterizedTest
  @CsvSource({
    "tag, Hit.Shock, '4 warnings, 2 exempted'",
    "effect, GE_Hit, '3 warnings, 3 exempted'",
    "ability, GA_Cut, '5 warnings, 1 exempted'",
    "asset, AM_*, '5 warnings, 1 exempted'",
    "effect, GE_Chill, '5 warnings, 1 exempted'",
    "ability, GE_Hit, '6 warnings.'"
  })
  void anExemptionMatchesWhatAWarningNames(String field, String name, String totals)
      throws IOException {
    Path config =
        Check.write(
            folder.resolve("config.json"),
            "{'exemptions': [{'%s': '%s', 'reason': 'intended'}]}".formatted(field, name));
    assertThat(Check.of(log(WARNINGS), "--config", config).out()).contains(totals);
  }

  @Test
  void aConvertedLogGivesTheSameWarnings() throws IOException {
    Path log = log(WARNINGS);
    Path capture =
        Files.writeString(folder.resolve("game.jsonl"), Check.command("convert", log).out());
    assertThat(explanations(capture)).hasSize(9).isEqualTo(explanations(log));
  }

  private static List<String> explanations(Path input) {
    return Check.of(input)
        .out()
        .lines()
        .filter(line -> line.matches("warning.*|  (names|fix):.*"))
        .toList();
  }

  @Test
  void wrappedActivationsAreNamedAndNeverPass() throws IOException {
    Path wrapped =
        Check.copy(HEALTHY, folder, ". Level: 1. PredictionKey", ". Lev\nel: 1. PredictionKey");
    Path client = wrapped.resolve("client.log");
    Files.writeString(
        client,
        "LogAbilitySystem: Hero_0: Activated [3] GA_Dash_C_0.\nLevel: 1. PredictionKey: [9/0].\n",
        StandardOpenOption.APPEND);
    Check check = Check.of(client, wrapped.resolve("server.log"));
    assertThat(check.out()).contains("long lines were wrapped");
    assertThat(check.exit()).isEqualTo(3);
  }

  @Test
  void anUnknownWarningAfterARejectionIsReported() throws IOException {
    Path log =
        log(
            List.of(
                "Display: ClientActivateAbilityFailed_Implementation. PredictionKey :7 Ability: Default__GA_Cut_C",
                "Warning: The blade is blunt"));
    assertThat(Check.of(log).out()).contains("activation-rejected", "The blade is blunt");
  }

  @Test
  void endlessShapesAreCountedTogether() throws IOException {
    List<String> messages =
        IntStream.range(1, 251)
            .mapToObj(
                i -> "Error: " + Integer.toBinaryString(i).replace('0', 'a').replace('1', 'b'))
            .toList();
    assertThat(Check.of(log(messages)).out()).contains("other warnings (50 times)", "250 warnings");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 | Registered weapon table 12
          0 | Verbose: Widget polls Handle: 4
          0 | Warning: No icon for Def: Default__GE_Buff_C. Handle: 4. PredictionKey: [0/0]
          3 | Verbose: Removal of Def: Default__GE_Buff_C. Handle: 4. PredictionKey: [0/0]
          3 | Warning: Dropped PredictionKey: [7/0]
          3 | Hero_0 has Activated GA_Dash_C_0
          """)
  void onlyLinesThatCouldHidePredictionMakeARunInconclusive(int exit, String unknown)
      throws IOException {
    for (String name : List.of("client.log", "server.log")) {
      List<String> lines = new ArrayList<>(Files.readAllLines(HEALTHY.resolve(name)));
      IntStream.range(0, 300).forEach(i -> lines.add("LogAbilitySystem: " + unknown));
      Files.write(folder.resolve(name), lines);
    }
    assertThat(Check.of(folder).exit()).isEqualTo(exit);
  }
}
