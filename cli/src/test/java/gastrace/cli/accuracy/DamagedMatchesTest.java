package gastrace.cli.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.input.InputException;
import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded matches, damaged on one side or the other. They share the harms out among them; {@code
 * -Dseeds=N} plays N matches of each form, and does every harm to each.
 */
class DamagedMatchesTest {
  private static final Path CASES = Path.of("../testdata/cases");
  private static final int SECONDS = 10;

  /** An editor's log holds both sides, so no other stream is left to show what these took. */
  private static final List<String> UNSEEN_IN_ONE_FILE = List.of("head", "tail", "cut the middle");

  /** When a match has one key or one cue, these leave just what a real bug would. */
  private static final List<String> LIKE_A_BUG_IN_ONE_KEY =
      List.of("cut the middle", "double cue.played");

  /** A short match gets one harm in so many. */
  private static final int SHORT_STRIDE = 8;

  @TempDir Path folder;

  static Stream<Object[]> matches() {
    long first = Long.getLong("firstSeed", 0);
    return LongStream.range(first, first + Integer.getInteger("seeds", 1))
        .boxed()
        .flatMap(
            seed ->
                Stream.of(Form.values())
                    .map(form -> new Object[] {form, 7000 + 20 * seed + form.name().length()}));
  }

  private static Scenario scenario(long seed) {
    Scenario match = Matches.numbered(seed, SECONDS);
    return match
        .withClients(Math.min(2, match.clients()))
        .withEngine(match.engine() == EngineVersion.V5_3 ? EngineVersion.V5_6 : match.engine());
  }

  @ParameterizedTest
  @MethodSource("matches")
  void aHealthyMatchGainsNoError(Form form, long seed) throws IOException {
    Map<String, List<String>> files = play(scenario(seed).withFaults(Set.of()), form);
    assertThat(Checked.of(files).errors()).isEmpty();
    assertThat(errorsGained(files, form, seed, harms(form))).as("%s %d", form, seed).isEmpty();
  }

  static List<Path> healthyCases() throws IOException {
    try (Stream<Path> folders = Files.walk(CASES, 2)) {
      return folders
          .filter(path -> path.endsWith("logs") || path.endsWith("capture"))
          .filter(path -> path.getParent().getFileName().toString().startsWith("healthy"))
          .sorted()
          .toList();
    }
  }

  /** With a key or two, there is the least to show the damage. */
  @ParameterizedTest
  @MethodSource("healthyCases")
  void aShortHealthyMatchGainsNoError(Path match) throws IOException {
    try (Stream<Path> listed = Files.list(match)) {
      Map<String, List<String>> files = Checked.read(listed.sorted().toList());
      Form logs = files.size() == 1 ? Form.EDITOR_LOG : Form.LOGS;
      Form form = match.endsWith("logs") ? logs : Form.CAPTURE;
      long seed =
          Long.getLong("firstSeed", 0) + match.getParent().getFileName().toString().hashCode();
      assertThat(errorsGained(files, form, seed, harms(form, SHORT_STRIDE, seed)))
          .as("%s", match)
          .allMatch(gained -> LIKE_A_BUG_IN_ONE_KEY.stream().anyMatch(gained::startsWith));
    }
  }

  private static List<String> errorsGained(
      Map<String, List<String>> files, Form form, long seed, List<Harm> harms) {
    List<String> gained = new ArrayList<>();
    damage(
        files,
        harms,
        seed,
        (what, harm, damaged) -> {
          // A cut between a verdict and its ack leaves what a lost ack would.
          if (form != Form.EDITOR_LOG || !harm.name().equals("cut the middle")) {
            damaged.errors().stream()
                .limit(1)
                .forEach(error -> gained.add(what + ": " + error.identity()));
          }
        });
    return gained;
  }

  @ParameterizedTest
  @MethodSource("matches")
  void noFaultIsMissedUnderFullCoverage(Form form, long seed) throws IOException {
    Map<String, List<String>> files =
        play(scenario(seed).withFaults(Fault.core()).withFaultsPerMinute(30), form);
    Checked whole = Checked.of(files);
    assertThat(whole.result().damaged()).isEmpty();
    List<String> wrong = new ArrayList<>();
    damage(
        files,
        harms(form),
        seed,
        (what, harm, damaged) -> {
          boolean unseen = form == Form.EDITOR_LOG && UNSEEN_IN_ONE_FILE.contains(harm.name());
          whole.errors().stream()
              .filter(fault -> harm.leavesTrace() && !unseen)
              .filter(fault -> damaged.claimsToCover(fault.rule()) && !damaged.reports(fault))
              .map(fault -> what + ": " + fault.identity())
              .distinct()
              .forEach(wrong::add);
        });
    assertThat(wrong).as("%s %d", form, seed).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "EDITOR_LOG, editor.log, drop LogGameplayEffects, it turns on LogGameplayEffects",
    "LOGS, server.log, swap halves, prediction keys both go back",
    "CAPTURE, client-1.jsonl, swap halves, has lines out of order",
    "LOGS, server.log, 'drop Added: ', shows no added effects",
    "LOGS, client-1.log, rename cooldowns, receives the effect GE_Recharge",
    "CAPTURE, client-1.jsonl, rename one attribute, receives the attribute Vigour"
  })
  void theDamageIsNamed(Form form, String file, String name, String reason) throws IOException {
    Map<String, List<String>> files =
        play(Scenario.of(1).withClients(1).withSeconds(20).adding(Extra.CHATTER), form);
    files.put(file, harm(form, name).to().apply(files.get(file), new Random(0)));
    assertThat(Checked.of(files).result().damaged().values())
        .anyMatch(said -> said.contains(reason));
  }

  @FunctionalInterface
  private interface Judge {
    void accept(String what, Harm harm, Checked damaged);
  }

  /** The two forms of log share one list of harms, and the three forms of capture another. */
  private static List<Harm> harms(Form form) {
    return harms(form, isLog(form) ? 2 : 3, List.of(Form.values()).indexOf(form));
  }

  private static List<Harm> harms(Form form, int stride, long turn) {
    List<Harm> all = Harm.all(isLog(form));
    return IntStream.range(0, all.size())
        .filter(at -> Integer.getInteger("seeds") != null || Math.floorMod(at + turn, stride) == 0)
        .mapToObj(all::get)
        .toList();
  }

  private static boolean isLog(Form form) {
    return form == Form.LOGS || form == Form.EDITOR_LOG;
  }

  private static void damage(
      Map<String, List<String>> files, List<Harm> harms, long seed, Judge judge) {
    Random random = new Random(seed);
    for (Harm harm : harms) {
      String name = List.copyOf(files.keySet()).get(random.nextInt(Math.min(2, files.size())));
      Map<String, List<String>> changed = new LinkedHashMap<>(files);
      changed.put(name, harm.to().apply(files.get(name), random));
      try {
        if (!changed.equals(files)) {
          judge.accept(harm.name() + " in " + name, harm, Checked.of(changed));
        }
      } catch (InputException refused) {
        assertThat(refused).hasMessageContaining(name);
      }
    }
  }

  private Map<String, List<String>> play(Scenario match, Form form) throws IOException {
    return Checked.read(Simulation.run(match, form, folder).files());
  }

  @ParameterizedTest
  @CsvSource({
    "CAPTURE, 7847, server.jsonl, swap halves",
    "RECORDER, 7888, server.jsonl, rename abilities",
    "EDITOR_LOG, 7890, editor.log, 'drop : Display: '"
  })
  void damageThatOnceHidAFaultLowersCoverage(Form form, long seed, String file, String name)
      throws IOException {
    Map<String, List<String>> files =
        play(scenario(seed).withFaults(Fault.core()).withFaultsPerMinute(30), form);
    files.put(file, harm(form, name).to().apply(files.get(file), new Random(0)));
    assertThat(
            Checked.of(files)
                .claimsToCover(form == Form.CAPTURE ? "can-apply-divergence" : "orphaned-key"))
        .isFalse();
  }

  private static Harm harm(Form form, String name) {
    return Harm.all(isLog(form)).stream()
        .filter(each -> each.name().equals(name))
        .findAny()
        .orElseThrow();
  }
}
