package gastrace.cli.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gastrace.cli.input.Run;
import gastrace.parsers.unreal.LinePrefix;
import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** For each core fault, the redacted extract holds the finding and none of the game's names. */
class RedactedFaultsTest {
  private static final Pattern WORD = Pattern.compile("\\p{L}{2,}");

  /** The words that are the engine's or the format's, and so may be on both sides. */
  private static Set<String> vocabulary = Set.of();

  @BeforeAll
  static void readVocabulary() throws IOException {
    try (InputStream table = LinePrefix.class.getResourceAsStream("messages.tsv")) {
      // The table's samples are left out, since they hold made-up names of a game.
      String wordings = new String(table.readAllBytes(), UTF_8).replaceAll("\t[^\t\n]*\n", "\n");
      Path manual = Path.of(Files.isDirectory(Path.of("docs")) ? "docs" : "../docs");
      String format = Files.readString(manual.resolve("capture-format.md"));
      vocabulary =
          words(
              wordings
                  + format.replaceAll("(?m)^    .*|`[^`]*Dash[^`]*`", "")
                  + " LogAbilitySystem LogGameplayEffects LogPredictionKey LogGameplayCues LogInit"
                  + " LogNet LogConfig LogHAL LogLoad LogTemp Log file open Engine Version Verbose"
                  + " VeryVerbose Warning Display Error Set CVar category verbosity raised Join"
                  + " succeeded Welcomed LoadMap NetworkFailure ROLE Authority AutonomousProxy"
                  + " SimulatedProxy Srv GameplayCue DisplayGameplayCues StaleKeyBehavior"
                  + " MaxStaleKeysBeforeAck MaxRPCPerNetUpdate AllowPredictiveStackingGEs"
                  + " ServerTryActivateAbility ServerTryActivateAbilityWithEventData"
                  + " ServerSetReplicatedEvent ServerSetReplicatedTargetData ServerEndAbility"
                  + " ServerCancelAbility Player Name Value None TRUE FALSE");
    }
  }

  static Stream<Arguments> faults() {
    return Fault.core().stream()
        .flatMap(
            fault ->
                Stream.of(Form.CAPTURE, Form.LOGS)
                    .filter(form -> form == Form.CAPTURE || fault.visibleInLogs())
                    .map(form -> Arguments.of(fault, form)));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void keepsTheFindingAndNoName(Fault fault, Form form, @TempDir Path folder) throws IOException {
    Path match = folder;
    List<String> finding = null;
    for (int seed = 1; finding == null && seed <= 6; seed++) {
      match = folder.resolve("match-" + seed);
      Scenario scenario =
          Scenario.of(seed)
              .withClients(Math.min(seed, 2))
              .withEngine(fault == Fault.CHILD_NOT_LINKED ? EngineVersion.V5_3 : EngineVersion.V5_5)
              .withSeconds(4 * seed)
              .withFaults(fault)
              .withFaultsPerMinute(30);
      Simulation.run(fault.fittedInto(scenario), form, match);
      finding = findings(match, fault).reduce((earlier, later) -> later).orElse(null);
    }
    assertNotNull(finding, "the fault never showed");

    Path zip = folder.resolve("bug.zip");
    Path map = folder.resolve("names.json");
    Run extract =
        Run.of(
            "extract",
            "" + match,
            "--finding",
            finding.get(0),
            "--redact",
            "-o",
            "" + zip,
            "--map",
            "" + map);
    assertEquals(0, extract.exit(), extract.err());

    String table = Files.readString(map);
    List<String> wanted = finding.subList(1, finding.size());
    assertTrue(
        findings(zip, fault).anyMatch(row -> restored(row, table).equals(wanted)),
        wanted + " in " + extract.out());

    Set<String> original = new TreeSet<>();
    try (Stream<Path> files = Files.list(match)) {
      for (Path file : files.toList()) {
        original.addAll(words(Files.readString(file)));
      }
    }
    original.removeAll(vocabulary);
    assertFalse(original.isEmpty());
    original.retainAll(words(Zip.text(zip)));
    assertEquals(Set.of(), original);
  }

  /** Each has its number, severity, rule, subject, cause and key. */
  private static Stream<List<String>> findings(Path input, Fault fault) {
    return Run.of("query", "" + input, "--format", "csv", "-c", "findings")
        .out()
        .lines()
        .map(row -> row.split(",", -1))
        .filter(cells -> cells[2].equals(fault.symptom().rule()))
        .map(cells -> List.of(cells[0], cells[1], cells[2], cells[3], cells[4], cells[7]));
  }

  private static List<String> restored(List<String> row, String table) {
    String cells = String.join(",", row.subList(1, row.size()));
    for (MatchResult name :
        Pattern.compile("\"(\\w+)\" : \"([\\w-]+)\"").matcher(table).results().toList()) {
      cells = cells.replaceAll("\\b" + name.group(1) + "\\b", name.group(2));
    }
    return List.of(cells.split(",", -1));
  }

  private static Set<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
  }
}
