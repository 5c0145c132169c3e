package gastrace.cli.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.model.Tolerance;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Settings;
import gastrace.rules.engine.Severity;
import gastrace.testdata.Outcome;
import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A longer settling margin neither makes up a double play nor excuses one. */
class CueMarginsTest {
  private static final int SECONDS = 45;

  @TempDir Path folder;

  static Stream<Object[]> everyForm() {
    return matches(Form.values());
  }

  static Stream<Object[]> formsThatConfirm() {
    return matches(Form.CAPTURE, Form.RECORDER, Form.LOGS);
  }

  private static Stream<Object[]> matches(Form... forms) {
    return Stream.of(forms)
        .flatMap(
            form ->
                LongStream.range(0, Integer.getInteger("seeds", 1))
                    .mapToObj(seed -> new Object[] {form, 300 + 20 * seed + form.name().length()}));
  }

  @ParameterizedTest
  @MethodSource("everyForm")
  void aHealthyMatchHasNoDoublePlay(Form form, long seed) throws IOException {
    Outcome match = Simulation.run(scenario(seed).withFaults(Set.of()), form, folder);
    assertThat(match.clientKeys()).isPositive();
    for (double margin : List.of(1.0, 4.0, 10.0)) {
      assertThat(doublePlays(match, margin, Severity.WARNING)).as("margin %s", margin).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("formsThatConfirm")
  void theErrorsAreTheSameAtAnyMargin(Form form, long seed) throws IOException {
    Set<Fault> faults =
        Fault.core().stream()
            .filter(fault -> fault.symptom().rule().equals("double-played-cue"))
            .collect(Collectors.toSet());
    Outcome match =
        Simulation.run(scenario(seed).withFaults(faults).withFaultsPerMinute(30), form, folder);
    List<String> errors = doublePlays(match, 1, Severity.ERROR);
    assertThat(errors).isNotEmpty();
    for (double margin : List.of(4.0, 10.0)) {
      assertThat(doublePlays(match, margin, Severity.ERROR))
          .as("margin %s", margin)
          .containsExactlyInAnyOrderElementsOf(errors);
    }
  }

  private static Scenario scenario(long seed) {
    Scenario match = Matches.numbered(seed, SECONDS);
    return match.engine() == EngineVersion.V5_3 ? match.withEngine(EngineVersion.V5_5) : match;
  }

  private static List<String> doublePlays(Outcome match, double margin, Severity least)
      throws IOException {
    return Checked.of(Scored.sources(match), new Settings(margin, Tolerance.DEFAULT))
        .findings()
        .stream()
        .filter(
            found -> found.rule().equals("double-played-cue") && found.severity().atLeast(least))
        .map(CueMarginsTest::describe)
        .toList();
  }

  private static String describe(Finding found) {
    return found.client() + " " + found.subject() + " " + found.cause() + " at " + found.time();
  }
}
