package gastrace.cli.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Result;
import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The audit leaves undamaged matches alone. {@code -Dseeds=N} plays more of them. */
class SoundMatchesTest {
  @TempDir Path folder;

  static Stream<Object[]> matches() {
    return DamagedMatchesTest.matches();
  }

  private static void assertSound(Map<String, List<String>> files) {
    Result result = Checked.of(files).result();
    assertThat(result.damaged()).isEmpty();
    assertThat(result.mismatches()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("matches")
  void aMessyMatchIsNotTakenForADamagedOne(Form form, long seed) throws IOException {
    Scenario messy = Matches.messy(seed, 30);
    Scenario match =
        messy
            .withClients(Math.min(3, messy.clients()))
            .withExtras(
                messy.extras().stream()
                    .filter(extra -> form != Form.EDITOR_LOG || !extra.needsSeparateProcesses())
                    .collect(Collectors.toSet()));
    Map<Path, List<Path>> byMap =
        Simulation.run(match, form, folder).files().stream()
            .collect(Collectors.groupingBy(Path::getParent));
    for (List<Path> files : byMap.values()) {
      assertSound(Checked.read(files));
    }
  }

  @ParameterizedTest
  @EnumSource(Form.class)
  void aGameNeedsNoCues(Form form) throws IOException {
    Map<String, List<String>> files =
        Checked.read(Simulation.run(Scenario.of(1).withSeconds(10), form, folder).files());
    files.replaceAll(
        (name, lines) ->
            lines.stream()
                .map(line -> line.replaceAll(",\"cues\":\\[[^]]*]", ""))
                .filter(
                    line -> !line.contains("GameplayCue.") && !line.contains("Invoking Execute"))
                .toList());
    assertSound(files);
  }
}
