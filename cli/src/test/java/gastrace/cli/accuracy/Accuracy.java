package gastrace.cli.accuracy;

import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.testdata.Outcome;
import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import gastrace.testdata.scenario.Truth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints, for each rule and form of input, the simulated faults found and the false findings. */
@Command(
    name = "accuracy",
    mixinStandardHelpOptions = true,
    description = "Scores the rules against simulated matches.")
public final class Accuracy implements Callable<Integer> {

  /** A column of the table. */
  enum Column {
    CAPTURE(Form.CAPTURE, "Captures"),
    RECORDER(Form.RECORDER, "Recorder's subset"),
    LOGS(Form.LOGS, "Logs, 5.4+"),
    EDITOR(Form.EDITOR_LOG, "Editor log, 5.4+"),
    OLD_LOGS(Form.LOGS, "Logs, 5.3"),
    MESSY_CAPTURE(Form.CAPTURE, "Messy captures"),
    MESSY_RECORDER(Form.RECORDER, "Messy, recorder's subset"),
    MESSY_LOGS(Form.LOGS, "Messy logs, 5.4+");

    private final Form form;
    private final String heading;

    Column(Form form, String heading) {
      this.form = form;
      this.heading = heading;
    }

    Scenario match(long seed, int seconds) {
      boolean messy = EnumSet.range(MESSY_CAPTURE, MESSY_LOGS).contains(this);
      Scenario match = messy ? Matches.messy(seed, seconds) : Matches.numbered(seed, seconds);
      boolean oldLog =
          (form == Form.LOGS || form == Form.EDITOR_LOG) && match.engine() == EngineVersion.V5_3;
      return this == OLD_LOGS
          ? match.withEngine(EngineVersion.V5_3)
          : oldLog ? match.withEngine(EngineVersion.V5_5) : match;
    }
  }

  private static final class Score {
    long found;
    long missed;
    long unfounded;
    long unfoundedErrors;

    void add(Score other) {
      found += other.found;
      missed += other.missed;
      unfounded += other.unfounded;
      unfoundedErrors += other.unfoundedErrors;
    }
  }

  @Option(
      names = "--keys",
      description = "Play matches until each column has this many client keys. Default: 100000.")
  private long keys = 100_000;

  @Option(names = "--seed", description = "The first match's seed. Default: 1.")
  private long firstSeed = 1;

  @Option(
      names = "--seeds",
      split = ",",
      description = "Play just these matches, whatever their keys.")
  private List<Long> seeds = List.of();

  @Option(names = "--seconds", description = "The length of a match. Default: 90.")
  private int seconds = 90;

  @Option(
      names = "--with",
      split = ",",
      description = "Give every match these extras and no others: ${COMPLETION-CANDIDATES}.")
  private Set<Extra> extras;

  @Option(
      names = "--columns",
      split = ",",
      description =
          "Of capture, recorder, logs, editor, old_logs, messy_capture, messy_recorder and messy_logs.")
  private List<Column> columns = List.of(Column.values());

  @Option(names = "--rules", split = ",", description = "Show only these rules. All of them run.")
  private List<String> rules = Catalog.infos().stream().map(RuleInfo::name).toList();

  @Option(names = "--list", description = "Print each miss and each false finding.")
  private boolean list;

  @Option(
      names = "--keep",
      paramLabel = "DIR",
      description = "Write the matches here, and keep them. With --keys 1, one match.")
  private Path keep;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Accuracy())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    Map<String, String> rows = new LinkedHashMap<>();
    for (Column column : columns) {
      Map<String, Score> scores = new LinkedHashMap<>();
      rules.forEach(rule -> scores.put(rule, new Score()));
      long played = 0;
      for (int count = 0; seeds.isEmpty() ? played < keys : count < seeds.size(); count++) {
        Scenario match =
            column.match(seeds.isEmpty() ? firstSeed + count : seeds.get(count), seconds);
        played += play(column, extras == null ? match : match.withExtras(extras), scores);
      }
      rows.merge("Rule", column.heading, Accuracy::beside);
      rows.merge("---", "---", Accuracy::beside);
      scores.forEach((rule, score) -> rows.merge("`" + rule + "`", cell(score), Accuracy::beside));
      Score core = new Score();
      Catalog.infos().stream()
          .filter(RuleInfo::isCore)
          .forEach(rule -> core.add(scores.getOrDefault(rule.name(), new Score())));
      Score all = new Score();
      scores.values().forEach(all::add);
      rows.merge("Core rules", cell(core), Accuracy::beside);
      rows.merge("All rules", cell(all), Accuracy::beside);
      rows.merge("Keys", String.format(Locale.ROOT, "%,d", played), Accuracy::beside);
    }
    rows.forEach((name, cells) -> System.out.println("| " + name + " | " + cells + " |"));
    return 0;
  }

  private static String beside(String left, String right) {
    return left + " | " + right;
  }

  private static String cell(Score score) {
    return (score.found + score.missed == 0
            ? "none planted"
            : score.found + " of " + (score.found + score.missed))
        + "; "
        + score.unfounded
        + " false"
        + (score.unfoundedErrors > 0 ? " (" + score.unfoundedErrors + " as errors)" : "");
  }

  private long play(Column column, Scenario scenario, Map<String, Score> scores)
      throws IOException {
    String name = column.name().toLowerCase(Locale.ROOT);
    Path folder =
        keep == null
            ? Files.createTempDirectory("gastrace-")
            : Files.createDirectories(keep.resolve(name + "-" + scenario.seed()));
    Outcome match = Simulation.run(scenario, column.form, folder);
    Scored scored = Scored.of(match, column.form);
    String where = name + " " + Matches.describe(scenario);
    scored.found().forEach(truth -> scores.getOrDefault(truth.rule(), new Score()).found++);
    for (Truth truth : scored.missed()) {
      scores.getOrDefault(truth.rule(), new Score()).missed++;
      report(
          truth.rule(),
          String.format(
              Locale.ROOT,
              "MISS %s %s %s: %s key %d %s at %.2f",
              truth.rule(),
              truth.fault(),
              where,
              truth.client(),
              truth.key(),
              truth.subject(),
              truth.time()));
    }
    for (Finding finding : scored.unfounded()) {
      Score score = scores.getOrDefault(finding.rule(), new Score());
      score.unfounded++;
      score.unfoundedErrors += finding.severity() == Severity.ERROR ? 1 : 0;
      report(
          finding.rule(),
          String.format(
              Locale.ROOT,
              "FALSE %s %s/%s %s: %s key %s %s at %.2f",
              finding.rule(),
              finding.cause(),
              finding.severity().label(),
              where,
              finding.client(),
              finding.key(),
              finding.subject(),
              finding.time()));
    }
    if (keep == null) {
      try (Stream<Path> written = Files.walk(folder)) {
        for (Path path : written.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
    return match.clientKeys();
  }

  private void report(String rule, String line) {
    if (list && rules.contains(rule)) {
      System.out.println(line);
    }
  }
}
