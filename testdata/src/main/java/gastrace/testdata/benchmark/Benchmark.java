package gastrace.testdata.benchmark;

import gastrace.testdata.benchmark.Stopwatch.Cost;
import gastrace.testdata.benchmark.Stopwatch.Job;
import gastrace.testdata.benchmark.Workload.Generated;
import gastrace.testdata.scenario.Form;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Measures speed, memory, start-up and growth, and compares each with what it must reach. */
public final class Benchmark {
  private static final String COUNT_KEYS =
      "/\\]Log(AbilitySystem|GameplayEffects|PredictionKey): / && match($0, /PredictionKey: \\[[0-9]+/)"
          + " {n[substr($0, RSTART, RLENGTH)]++} END {print length(n)}";
  private static final String SELECT_REJECTIONS = "select(.ev == \"ability.rejected\")";
  private static final List<Form> FORMS = List.of(Form.LOGS, Form.CAPTURE);
  private static final int CLIENTS = 8;

  /** A check passes, fails or, as when no key resolves, is inconclusive. */
  private static final Set<Integer> VERDICTS = Set.of(0, 1, 3);

  /** One start is too short for the 10 ms steps in which CPU time is reported. */
  private static final int STARTS = 10;

  /**
   * With four times the size or the clients, a byte costs 1x if growth is linear, 4x if quadratic.
   */
  private static final double LINEAR = 1.5;

  /** How much more memory at ten times the input still counts as the same. */
  private static final double FLAT = 1.25;

  private final Path root;
  private final Options options;
  private final Path inputs;
  private final Stopwatch stopwatch;
  private boolean missed;

  private Benchmark(Path root, Options options, Path scratch) {
    this.root = root;
    this.options = options;
    this.inputs = Objects.requireNonNullElse(options.keep(), scratch.resolve("inputs"));
    this.stopwatch = new Stopwatch(scratch, options.runs());
  }

  /** Takes the checkout's folder, and then the options. */
  public static void main(String[] args) throws InterruptedException {
    List<String> typed = List.of(args).subList(1, args.length);
    if (typed.contains("--help")) {
      System.out.println(Options.USAGE);
      return;
    }
    try {
      System.exit(run(Path.of(args[0]), Options.parse(typed)));
    } catch (IllegalArgumentException e) {
      System.err.println("error: " + e.getMessage() + "\n" + Options.USAGE);
    } catch (IOException | UncheckedIOException e) {
      System.err.println("error: " + e);
    }
    System.exit(2);
  }

  private static int run(Path root, Options options) throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory("gastrace-benchmark");
    try {
      Benchmark benchmark = new Benchmark(root, options, scratch);
      System.out.println(Machine.describe());
      System.out.println(
          "Median of " + options.runs() + ". Ratios are of wall time unless marked CPU.");
      Path jar = root.resolve("cli/target/gastrace.jar");
      FileTime built = Files.getLastModifiedTime(jar);
      for (Options.Part part : options.parts()) {
        benchmark.measure(part);
        if (!built.equals(Files.getLastModifiedTime(jar))) {
          throw new IOException("the jar was rebuilt meanwhile, so the last figures are wrong");
        }
      }
      return benchmark.missed ? 1 : 0;
    } finally {
      delete(scratch);
    }
  }

  private void measure(Options.Part part) throws IOException, InterruptedException {
    System.out.println();
    switch (part) {
      case LOGS -> speed(Form.LOGS, List.of("mawk", COUNT_KEYS), 0.75, 1.5);
      case CAPTURES -> speed(Form.CAPTURE, List.of("jq", "-c", SELECT_REJECTIONS), 5, 8);
      case MEMORY -> {
        for (Form form : FORMS) {
          memory(form);
        }
      }
      case MATCHES -> matches();
      case START -> start();
      case GROWTH -> {
        for (Form form : FORMS) {
          for (Play play : Play.values()) {
            growth(form, play);
          }
        }
      }
    }
  }

  private void speed(Form form, List<String> peer, double must, double aim)
      throws IOException, InterruptedException {
    Generated input = new Workload(form, Play.ORDINARY, CLIENTS, options.megabytes()).in(inputs);
    List<Job> jobs =
        new ArrayList<>(List.of(new Job(join(peer, input.files())), check(input.files())));
    if (options.against() != null) {
      jobs.add(check(options.against(), input.files()));
    }
    List<Cost> costs = stopwatch.medians(jobs.toArray(Job[]::new));
    Cost theirs = costs.get(0);
    Cost ours = costs.get(1);
    double ratio = theirs.wall() / ours.wall();
    judge(
        ratio >= must,
        "%s: %.2fx the speed of %s (CPU %.2fx); must %.2fx, aim %.2fx",
        label(form),
        ratio,
        peer.get(0),
        theirs.cpu() / ours.cpu(),
        must,
        aim);
    detail(
        "%.0f MB in %.2f s and %.0f MiB, against %.2f s",
        input.megabytes(), ours.wall(), ours.mebibytes(), theirs.wall());
    for (Cost other : costs.subList(2, costs.size())) {
      detail(
          "%.2fx the speed of the other build (CPU %.2fx), which took %.2f s",
          other.wall() / ours.wall(), other.cpu() / ours.cpu(), other.wall());
    }
  }

  private void matches() throws IOException, InterruptedException {
    Generated input =
        new Workload(Form.LOGS, Play.ORDINARY, CLIENTS, options.megabytes()).in(inputs);
    String launcher = root.resolve("cli/bin/gastrace").toString();
    List<Cost> costs =
        stopwatch.medians(
            new Job(join(List.of(launcher, "check"), input.files()), VERDICTS),
            new Job(join(List.of(launcher, "matches"), input.files())));
    double ratio = costs.get(0).wall() / costs.get(1).wall();
    judge(
        ratio > 1,
        "matches: %.2fx the speed of check (CPU %.2fx); must be over 1x",
        ratio,
        costs.get(0).cpu() / costs.get(1).cpu());
    detail(
        "%.0f MB in %.2f s, against %.2f s",
        input.megabytes(), costs.get(1).wall(), costs.get(0).wall());
  }

  private void memory(Form form) throws IOException, InterruptedException {
    Generated small = new Workload(form, Play.ORDINARY, CLIENTS, options.megabytes()).in(inputs);
    Generated large =
        new Workload(form, Play.ORDINARY, CLIENTS, options.megabytes() * 10).in(inputs);
    List<Cost> costs = stopwatch.medians(check(small.files()), check(large.files()));
    double before = costs.get(0).mebibytes();
    double after = costs.get(1).mebibytes();
    judge(
        Math.max(before, after) <= 256 && after <= before * FLAT,
        "memory, %s: %.0f MiB at %.0f MB, %.0f MiB at %.0f MB; must 256 and within %.2fx, aim 128",
        label(form),
        before,
        small.megabytes(),
        after,
        large.megabytes(),
        FLAT);
    detail("%.2f s and %.2f s", costs.get(0).wall(), costs.get(1).wall());
    freeDisk();
  }

  private void start() throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Job hello =
        new Job(List.of(java, "-cp", System.getProperty("java.class.path"), Hello.class.getName()));
    List<Cost> costs = stopwatch.medians(repeated(hello), repeated(demo()));
    Cost theirs = costs.get(0);
    Cost ours = costs.get(1);
    double ratio = ours.wall() / theirs.wall();
    judge(
        ratio <= 8,
        "start-up: %.1fx the time of hello world (CPU %.1fx); must 8x, aim 4x",
        ratio,
        ours.cpu() / theirs.cpu());
    detail(
        "%.0f ms on the demo, against %.0f ms",
        ours.wall() * 1000 / STARTS, theirs.wall() * 1000 / STARTS);
  }

  /**
   * Start-up is subtracted, because it would hide growth. Warming up still flatters small sizes.
   */
  private void growth(Form form, Play play) throws IOException, InterruptedException {
    int size = Math.max(1, options.megabytes() / 10);
    Generated base = new Workload(form, play, CLIENTS, size).in(inputs);
    Generated longer = new Workload(form, play, CLIENTS, size * 4).in(inputs);
    Generated wider = new Workload(form, play, CLIENTS * 4, size * 4).in(inputs);
    List<Cost> costs =
        stopwatch.medians(demo(), check(base.files()), check(wider.files()), check(longer.files()));
    String summary = summary();
    double start = costs.get(0).cpu();
    double perMegabyte = (costs.get(3).cpu() - start) / longer.megabytes();
    double bySize = perMegabyte / ((costs.get(1).cpu() - start) / base.megabytes());
    double byClients = (costs.get(2).cpu() - start) / wider.megabytes() / perMegabyte;
    double resident = costs.stream().mapToDouble(Cost::mebibytes).max().orElseThrow();
    judge(
        bySize <= LINEAR && byClients <= LINEAR && resident <= 256,
        "growth, %s, %s: a byte costs %.2fx the CPU at 4x the size, %.2fx at 4x the clients; must %.1fx",
        label(form),
        label(play),
        bySize,
        byClients,
        LINEAR);
    detail("at most %.0f MiB (must 256). At %.0f MB: %s", resident, longer.megabytes(), summary);
    freeDisk();
  }

  /** The last report's count of keys and findings, which shows how faulty its match was. */
  private String summary() throws IOException {
    try (Stream<String> lines = Files.lines(stopwatch.output())) {
      return lines
          .filter(line -> line.matches("[\\d,]+ prediction keys.*"))
          .findFirst()
          .orElse("no summary");
    }
  }

  private Job demo() {
    return check(List.of(root.resolve("testdata/demo").toString()));
  }

  private Job check(List<String> files) {
    return check(root.resolve("cli/bin/gastrace"), files);
  }

  private static Job check(Path launcher, List<String> files) {
    return new Job(join(List.of(launcher.toString(), "check", "--select", "all"), files), VERDICTS);
  }

  private static Job repeated(Job job) {
    String script = "\"$@\"; ".repeat(STARTS);
    return new Job(join(List.of("sh", "-c", script, "sh"), job.command()), job.exits());
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private void judge(boolean met, String format, Object... figures) {
    missed |= !met;
    System.out.println(
        (met ? "ok      " : "MISSED  ") + String.format(Locale.ROOT, format, figures));
  }

  @SuppressWarnings("AnnotateFormatMethod") // As above.
  private static void detail(String format, Object... figures) {
    System.out.println("        " + String.format(Locale.ROOT, format, figures));
  }

  private void freeDisk() throws IOException {
    if (options.keep() == null) {
      delete(inputs);
    }
  }

  private static String label(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
