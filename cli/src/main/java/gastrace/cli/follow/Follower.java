package gastrace.cli.follow;

import gastrace.parsers.align.LivePlan;
import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.Tally;
import gastrace.parsers.input.Source;
import gastrace.parsers.input.SourceWatch;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.load.HeapWatch;
import gastrace.parsers.load.Overrides;
import gastrace.rules.engine.Analysis;
import gastrace.rules.engine.Result;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Feeds the inputs to an analysis until they end or it is told to stop. */
public final class Follower implements AutoCloseable {
  private static final int POLL_MILLIS = 50;

  /** At least this long, and until the inputs are drained, lanes are only collected. */
  private static final double WARM_UP_SECONDS = 1;

  /** An input that never pauses is taken to be live once it comes slower than this, per poll. */
  private static final int LIVE_LINES = 1000;

  private static final double HURRY_SECONDS = 1;
  private static final double PLAN_SECONDS = 0.1;
  private static final double SCAN_SECONDS = 0.5;

  /** How long to go on reading what was written before the stop. */
  private static final double LAST_READS_SECONDS = 1;

  private static final long LAST_WAIT_NANOS = 150_000_000;

  private final Overrides overrides;
  private final LiveContext context;
  private final Map<Tap, DecodeOptions> taps = new LinkedHashMap<>();
  private final Map<Tap, LiveInput> inputs = new LinkedHashMap<>();
  private final Set<Tap> ended = new HashSet<>();
  private final List<String> notices = new ArrayList<>();
  private final long started = System.nanoTime();
  private final SourceWatch files;
  private final boolean oneFile;
  private final boolean watching;

  /** No arguments means standard input. */
  public Follower(List<String> arguments, InputStream stdin, Overrides overrides) {
    this.overrides = overrides;
    this.context = new LiveContext(overrides.context());
    List<String> onDisk = arguments.stream().filter(argument -> !isPipe(argument)).toList();
    files = new SourceWatch(onDisk);
    try {
      addFreshFiles();
    } catch (RuntimeException e) {
      files.close();
      throw e;
    }
    watching = files.expectsMore();
    oneFile = taps.size() == 1 && !watching && onDisk.size() == arguments.size();
    for (String argument : arguments.isEmpty() ? List.of(Source.STDIN) : arguments) {
      if (isPipe(argument)) {
        add(
            Source.of(argument, new byte[0]),
            argument.equals(Source.STDIN)
                ? () -> keptOpen(stdin)
                : () -> new FileInputStream(argument));
      }
    }
  }

  private void addFreshFiles() {
    for (Source source : files.fresh()) {
      Path file = source.file().orElse(null);
      add(source, file == null ? source::open : () -> new GrowingFile(file));
    }
  }

  private void startNewTaps(LivePlan plan) {
    taps.forEach(
        (tap, options) -> {
          if (!inputs.containsKey(tap)) {
            inputs.put(tap, new LiveInput(options, plan, context));
            tap.start();
          }
        });
  }

  private static boolean isPipe(String argument) {
    try {
      Path path = Path.of(argument);
      return argument.equals(Source.STDIN)
          || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
    } catch (InvalidPathException wildcard) {
      return false;
    }
  }

  private static InputStream keptOpen(InputStream stdin) {
    return new FilterInputStream(stdin) {
      @Override
      public void close() {
        // It is the caller's.
      }
    };
  }

  private void add(Source source, Tap.Opener opener) {
    taps.put(new Tap(source.path(), opener), overrides.options(source, taps.size() + 1));
  }

  /**
   * Returns at the end of all inputs, once {@code stop} is true, or when the thread is interrupted.
   */
  public Result run(Analysis analysis, BooleanSupplier stop, Consumer<Progress> progress) {
    LivePlan plan = plan(analysis, oneFile, context);
    startNewTaps(plan);
    follow(plan, stop, progress);
    scan(plan);
    double deadline = wall() + LAST_READS_SECONDS;
    while (wall() < deadline
        && !taps.keySet().stream().allMatch(tap -> tap.isDrained(LAST_WAIT_NANOS))) {
      if (!poll()) {
        pause();
      }
    }
    inputs.values().forEach(LiveInput::finish);
    plan.finish();
    notices.addAll(plan.notices());
    return analysis.result(plan.mismatches());
  }

  static LivePlan plan(Analysis analysis, boolean oneFile, LiveContext context) {
    return new LivePlan(
        session -> {
          Match match = analysis.open(session);
          context.showTo(match);
          return new LivePlan.Analyser(match, () -> analysis.close(match));
        },
        oneFile);
  }

  private void follow(LivePlan plan, BooleanSupplier stop, Consumer<Progress> progress) {
    boolean warm = false;
    double hurriedAt = 0;
    double plannedAt = 0;
    double scannedAt = 0;
    while (expectsLines() && !stop.getAsBoolean()) {
      HeapWatch.check();
      boolean busy = poll();
      double wall = wall();
      if (wall - scannedAt >= SCAN_SECONDS) {
        scan(plan);
        progress.accept(progress(wall, busy));
        scannedAt = wall();
      }
      warm |= wall >= WARM_UP_SECONDS && !busy;
      if (warm && !busy && wall - hurriedAt >= HURRY_SECONDS) {
        hurriedAt = wall;
        inputs.values().forEach(input -> input.hurry(wall));
      }
      if (warm
          && (wall - plannedAt >= PLAN_SECONDS
              || inputs.values().stream().anyMatch(LiveInput::isFull))) {
        plan.advance(wall);
        plannedAt = wall();
      }
      if (!busy && expectsLines() && !pause()) {
        return;
      }
    }
  }

  private boolean expectsLines() {
    return watching || ended.size() < taps.size();
  }

  private void scan(LivePlan plan) {
    if (watching) {
      addFreshFiles();
      startNewTaps(plan);
    }
  }

  /** While old lines are still being read, a later one may turn the switches on. */
  private Progress progress(double wall, boolean backlog) {
    return new Progress(
        inputs.size(),
        inputs.values().stream().mapToLong(LiveInput::lines).sum(),
        backlog
            ? List.of()
            : inputs.values().stream().flatMap(input -> input.newlyInPlay(wall).stream()).toList());
  }

  /** Takes what has arrived. Says whether more is there to be taken at once. */
  private boolean poll() {
    boolean busy = false;
    for (Map.Entry<Tap, LiveInput> each : inputs.entrySet()) {
      LiveInput input = each.getValue();
      if (input.isFull()) {
        input.setBacklog(true);
      } else {
        List<Tap.Arrival> arrivals = each.getKey().take();
        double wall = wall();
        arrivals.forEach(arrival -> deliver(each.getKey(), arrival, input, wall));
        boolean backlog = arrivals.size() >= LIVE_LINES || each.getKey().isBusy();
        input.setBacklog(backlog);
        busy |= backlog;
      }
    }
    return busy;
  }

  private void deliver(Tap tap, Tap.Arrival arrival, LiveInput input, double wall) {
    if (arrival instanceof Tap.Line line) {
      input.line(line, wall);
    } else if (arrival instanceof Tap.Failure failure) {
      if (failure.cause() instanceof RuntimeException cause) {
        throw cause;
      }
      throw (Error) failure.cause();
    } else if (arrival == Tap.Mark.TRUNCATED) {
      input.truncated();
    } else if (arrival == Tap.Mark.END) {
      input.finish();
      ended.add(tap);
    }
  }

  /** False if the thread was interrupted. */
  private static boolean pause() {
    try {
      Thread.sleep(POLL_MILLIS);
      return true;
    } catch (InterruptedException stop) {
      return false;
    }
  }

  private double wall() {
    return (System.nanoTime() - started) / 1e9;
  }

  /** One for each input, once it has run. */
  public List<Tally> tallies() {
    return inputs.values().stream().map(LiveInput::tally).toList();
  }

  /** A sentence for each thing left out or left behind. */
  public List<String> notices() {
    return Stream.concat(files.notices().stream(), notices.stream()).toList();
  }

  @Override
  public void close() {
    taps.keySet().forEach(Tap::close);
    files.close();
  }
}
