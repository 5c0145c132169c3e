package gastrace.cli.input;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.GameStyle;
import gastrace.testdata.scenario.Network;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The clean files of one match, and what a check of them gives.
 *
 * @param texts by file name, the server's first, with LF and no byte order mark
 */
public record Sample(String name, List<Path> files, Map<String, String> texts, Run clean) {
  /** With {@code -Dthorough}, tests use every case and many more generated matches. */
  public static final boolean THOROUGH = Boolean.getBoolean("thorough");

  private static final Path CASES = Path.of("../testdata/cases");
  private static final List<String> FEW_CASES =
      List.of("base-written-then-rejected", "cue-key-lost", "healthy-rejected", "server-blocks");
  private static final List<Sample> ALL = new ArrayList<>();

  public static Sample ofCase(String name) {
    return of(name, children(CASES.resolve(name)));
  }

  public static Sample generated(Scenario scenario, Form form) {
    String name = form + "-" + scenario.engine() + "-" + scenario.seed();
    try {
      Path folder = Files.createDirectories(Path.of("target/samples", name));
      return of(name, Simulation.run(scenario, form, folder).files());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Scenario faulty(int seed) {
    return Scenario.of(seed).withSeconds(15).withFaults(Fault.core()).withFaultsPerMinute(20);
  }

  private static Sample of(String name, List<Path> files) {
    List<Path> sorted = new ArrayList<>(files);
    sorted.sort(Comparator.comparing(file -> !file.getFileName().toString().startsWith("server")));
    Map<String, String> texts = new LinkedHashMap<>();
    try {
      for (Path file : sorted) {
        texts.put(
            file.getFileName().toString(),
            Files.readString(file).replace("\uFEFF", "").replace("\r", ""));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Run clean = Given.files(sorted).check();
    assertThat(clean.exit()).as(clean.err()).isNotEqualTo(2);
    return new Sample(name, sorted, texts, clean);
  }

  public static synchronized List<Sample> all() {
    if (ALL.isEmpty()) {
      for (Path folder : children(CASES)) {
        String name = folder.getFileName().toString();
        if (THOROUGH ? Files.isDirectory(folder) : FEW_CASES.contains(name)) {
          children(folder).forEach(form -> ALL.add(ofCase(name + "/" + form.getFileName())));
        }
      }
      for (int seed = 1; seed <= (THOROUGH ? 5 : 1); seed++) {
        Scenario scenario =
            faulty(seed)
                .withClients(2 + seed / 2)
                .withEngine(inTurn(EngineVersion.values(), seed + 2))
                .withStyle(inTurn(GameStyle.values(), seed))
                .withNetwork(seed % 2 == 0 ? Network.POOR : Network.TYPICAL);
        for (Form form :
            List.of(Form.LOGS, Form.EDITOR_LOG, seed % 2 == 0 ? Form.CAPTURE : Form.RECORDER)) {
          ALL.add(generated(scenario, form));
        }
      }
    }
    return ALL;
  }

  private static <T> T inTurn(T[] choices, int turn) {
    return choices[turn % choices.length];
  }

  static List<Sample> logs() {
    return all().stream().filter(Sample::isLog).toList();
  }

  static List<Sample> captures() {
    return all().stream().filter(sample -> !sample.isLog()).toList();
  }

  private static List<Path> children(Path folder) {
    try (Stream<Path> children = Files.list(folder)) {
      return children.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean isLog() {
    return files.get(0).toString().endsWith(".log");
  }

  /** The texts, each rewritten. */
  Map<String, String> each(UnaryOperator<String> rewrite) {
    Map<String, String> rewritten = new LinkedHashMap<>(texts);
    rewritten.replaceAll((file, text) -> rewrite.apply(text));
    return rewritten;
  }

  /** How findings differ from the clean ones; empty if they do not. */
  public List<String> differences(List<String> findings) {
    List<String> missing = new ArrayList<>(clean.findings());
    List<String> differences = new ArrayList<>();
    for (String finding : findings) {
      if (!missing.remove(finding)) {
        differences.add(name + ": extra " + finding);
      }
    }
    missing.forEach(finding -> differences.add(name + ": missing " + finding));
    return differences;
  }

  /** The same for a run, with its exit code and its pairing. */
  public List<String> differences(Run run) {
    List<String> differences = differences(run.findings());
    if (run.exit() != clean.exit() || (isApart(run) && !isApart(clean))) {
      differences.add(name + ": exit " + run.exit() + " for " + clean.exit() + ", " + run.err());
    }
    return differences;
  }

  private static boolean isApart(Run run) {
    return run.err().contains("analysed alone") || run.err().contains("analysed apart");
  }
}
