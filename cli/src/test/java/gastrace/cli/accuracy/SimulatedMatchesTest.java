package gastrace.cli.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.input.Source;
import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.testdata.Outcome;
import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.AbilityNames;
import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import gastrace.testdata.scenario.Truth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Properties of the analyzer over seeded matches. {@link Accuracy} measures the same at length. */
class SimulatedMatchesTest {
  private static final int SECONDS = 15;
  private static final Set<String> CORE =
      Catalog.infos().stream()
          .filter(RuleInfo::isCore)
          .map(RuleInfo::name)
          .collect(Collectors.toSet());

  @TempDir Path folder;

  static Stream<Object[]> matches() {
    return Stream.of(Form.values())
        .flatMap(
            form ->
                LongStream.range(0, Integer.getInteger("seeds", 3))
                    .mapToObj(
                        seed -> new Object[] {form, 1000 + 10 * seed + form.name().length()}));
  }

  private static Scenario scenario(Form form, long seed) {
    Scenario match = Matches.numbered(seed, SECONDS);
    boolean logged = form == Form.LOGS || form == Form.EDITOR_LOG;
    return logged && match.engine() == EngineVersion.V5_3
        ? match.withEngine(EngineVersion.V5_6)
        : match;
  }

  @ParameterizedTest
  @MethodSource("matches")
  void aHealthyMatchGivesNoErrorAndNoCoreFinding(Form form, long seed) throws IOException {
    Outcome match = Simulation.run(scenario(form, seed).withFaults(Set.of()), form, folder);
    assertThat(match.clientKeys()).isPositive();
    assertThat(Scored.of(match, form).unfounded())
        .noneMatch(
            finding -> finding.severity() == Severity.ERROR || CORE.contains(finding.rule()));
  }

  @ParameterizedTest
  @EnumSource(
      value = Form.class,
      names = {"CAPTURE", "CAPTURE_WITH_CUE_KEYS", "RECORDER"})
  void eachCoreFaultIsFoundOnItsKey(Form form) throws IOException {
    Set<Fault> found = EnumSet.noneOf(Fault.class);
    for (EngineVersion engine :
        List.of(EngineVersion.V5_3, EngineVersion.V5_4, EngineVersion.V5_7)) {
      Scenario scenario =
          Scenario.of(5)
              .withEngine(engine)
              .withClients(3)
              .withFaults(Fault.core())
              .withFaultsPerMinute(20);
      Scored scored =
          Scored.of(
              Simulation.run(scenario, form, Files.createDirectory(folder.resolve(engine.name()))),
              form);
      assertThat(scored.missed()).noneMatch(truth -> truth.symptom().isCore());
      assertThat(scored.unfounded()).noneMatch(finding -> CORE.contains(finding.rule()));
      scored.found().stream().map(Truth::fault).filter(Objects::nonNull).forEach(found::add);
    }
    assertThat(found.stream().map(fault -> fault.symptom().rule())).containsAll(CORE);
  }

  @ParameterizedTest
  @MethodSource("matches")
  void cuttingATraceAnywhereAddsNoError(Form form, long seed) throws IOException {
    Outcome match = Simulation.run(scenario(form, seed), form, folder);
    Set<String> whole = reported(Scored.analyse(Scored.sources(match)), Severity.WARNING);
    Random random = new Random(seed);
    for (int cut = 0; cut < Integer.getInteger("cuts", 3); cut++) {
      List<Source> sources = new ArrayList<>();
      for (Path file : match.files()) {
        sources.add(
            Source.of(file.getFileName().toString(), cut(Files.readAllBytes(file), random)));
      }
      assertThat(whole)
          .as("cut %d", cut)
          .containsAll(reported(Scored.analyse(sources), Severity.ERROR));
    }
  }

  @ParameterizedTest
  @EnumSource(
      value = Form.class,
      names = {"RECORDER", "LOGS", "EDITOR_LOG"})
  void nativeNamesGiveTheSameFindingsAsBlueprintOnes(Form form) throws IOException {
    Scenario match = scenario(form, 1004).withFaults(Fault.all()).withFaultsPerMinute(30);
    List<Finding> blueprint = findings(match, AbilityNames.BLUEPRINT, form);
    assertThat(blueprint).anyMatch(finding -> finding.ability() != null);
    for (AbilityNames names : List.of(AbilityNames.CPP, AbilityNames.CPP_PACKAGED)) {
      assertThat(identities(findings(match, names, form), AbilityNames.BLUEPRINT))
          .as(names.name())
          .containsExactlyInAnyOrderElementsOf(identities(blueprint, names));
    }
  }

  private List<Finding> findings(Scenario match, AbilityNames names, Form form) throws IOException {
    Path own = Files.createDirectory(folder.resolve(names.name()));
    return Scored.analyse(Scored.sources(Simulation.run(match.withNames(names), form, own)));
  }

  private static List<List<Object>> identities(List<Finding> findings, AbilityNames names) {
    return findings.stream()
        .map(
            finding ->
                Arrays.<Object>asList(
                    finding.rule(),
                    finding.cause(),
                    finding.severity(),
                    finding.confidence(),
                    finding.client(),
                    finding.key(),
                    finding.time(),
                    names.of(finding.subject()),
                    names.of(String.valueOf(finding.ability()))))
        .toList();
  }

  /** Keeps the header's lines, and drops the start, the end, both or neither of the rest. */
  private static byte[] cut(byte[] file, Random random) {
    int header = lineAfter(file, file[0] == '{' ? 0 : 300);
    int end = random.nextBoolean() ? file.length : header + random.nextInt(file.length - header);
    int start =
        random.nextInt(3) > 0
            ? header
            : Math.min(end, lineAfter(file, header + random.nextInt(end - header + 1)));
    byte[] kept = Arrays.copyOf(file, header + end - start);
    System.arraycopy(file, start, kept, header, end - start);
    return kept;
  }

  private static int lineAfter(byte[] file, int from) {
    int at = from;
    while (at < file.length && file[at] != '\n') {
      at++;
    }
    return Math.min(file.length, at + 1);
  }

  /** By client and key, since a cut may leave a fault to show through another rule. */
  private static Set<String> reported(List<Finding> findings, Severity least) {
    return findings.stream()
        .filter(finding -> CORE.contains(finding.rule()) && finding.severity().atLeast(least))
        .map(
            finding ->
                finding.client()
                    + " "
                    + (finding.key() != null ? finding.key() : finding.subject()))
        .collect(Collectors.toSet());
  }
}
