package gastrace.cli.history;

import gastrace.cli.gate.Gate;
import gastrace.cli.gate.Listener;
import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.cli.gate.RuleSet;
import gastrace.parsers.align.MatchChoice;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.input.InputException;
import gastrace.parsers.input.Source;
import gastrace.parsers.input.Sources;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import gastrace.parsers.model.Model;
import gastrace.parsers.unreal.LocalZone;
import gastrace.rules.engine.Finding;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A trace after its analysis. Its sources must stay open for as long as their lines are wanted. */
public record Recording(History history, Outcome outcome, List<Source> sources, Trace trace)
    implements AutoCloseable {
  private static final int EVENTS_PER_CHECK = 1 << 13;

  /** The rest of the heap is for the answers. */
  private static final double MOST_OF_HEAP = 0.7;

  private static final double WORTH_COLLECTING = 0.85;

  /** The model's records that commands read. */
  private static final List<Kept<?>> KEPT =
      List.of(
          PredictionRow.KEPT,
          LifetimeRow.KEPT,
          EndRow.KEPT,
          LeftoverRow.KEPT,
          RecordedDivergence.VALUES,
          RecordedDivergence.FINAL_VALUES,
          RecordedDivergence.TAGS,
          RecordedDivergence.MODIFIERS);

  /** Told now and then how far a load has come. */
  @FunctionalInterface
  public interface Progress {
    /** {@code lines} is the last line read of each input, by path. */
    void advanced(int events, Map<String, Long> lines);
  }

  /**
   * Runs an analysis and remembers everything.
   *
   * @throws InputException if that does not fit in memory
   */
  public static Recording load(
      Sources sources, Overrides overrides, MatchChoice choice, Gate gate, Progress progress) {
    Loading loading = new Loading(progress);
    Trace trace = new Trace(sources.list(), overrides);
    Recording loaded = null;
    try {
      Outcome outcome = gate.check(sources, trace, choice::scope, loading);
      History history = loading.history;
      history
          .findings()
          .sort(Comparator.comparingInt(Finding::match).thenComparingDouble(Finding::time));
      loaded = new Recording(history, outcome, sources.list(), trace);
      return loaded;
    } catch (OutOfMemoryError e) {
      throw loading.tooLarge();
    } finally {
      if (loaded == null) {
        trace.close();
      }
    }
  }

  public RuleSet rules() {
    return outcome.gate().config().rules();
  }

  /** Deletes the copies of the files that held several processes. */
  @Override
  public void close() {
    trace.close();
  }

  /** How far each machine's local time is ahead of its log's stamps, in seconds, leaving out 0. */
  public List<Integer> localZones() {
    List<String> paths = history.events().streams().stream().map(RecordedStream::path).toList();
    return sources.stream()
        .filter(source -> paths.contains(source.path()))
        .map(LocalZone::of)
        .filter(zone -> zone != 0)
        .distinct()
        .toList();
  }

  private static final class Loading implements Listener {
    private final Progress progress;
    private final Map<String, Long> lines = new HashMap<>();
    private History history = new History(KEPT);
    private String path = Source.STDIN;
    private long line;
    private int steps;

    Loading(Progress progress) {
      this.progress = progress;
    }

    @Override
    public void restart() {
      history = new History(KEPT);
      lines.clear();
    }

    @Override
    public void onMatch(Model model) {
      history.record(model);
      model.on(Fact.class, (step, fact) -> advance(step.event()));
    }

    @Override
    public void occurrence(Reported reported) {
      history.findings().add(reported.finding());
    }

    private void advance(Event event) {
      if (!path.equals(event.stream().path())) {
        lines.put(path, line);
        path = event.stream().path();
      }
      line = event.line();
      if (++steps % EVENTS_PER_CHECK == 0) {
        lines.put(path, line);
        progress.advanced(history.events().size(), lines);
        checkRoom();
      }
    }

    /**
     * Stops while there is still room, because a nearly full heap crawls for minutes before it
     * fails.
     */
    private void checkRoom() {
      if (heapInUse() > WORTH_COLLECTING) {
        System.gc();
        if (heapInUse() > MOST_OF_HEAP) {
          throw tooLarge();
        }
      }
    }

    private static double heapInUse() {
      Runtime runtime = Runtime.getRuntime();
      return (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory();
    }

    InputException tooLarge() {
      int events = history.events().size();
      restart();
      long mebibytes = Runtime.getRuntime().maxMemory() >> 20;
      return new InputException(
          path,
          line,
          String.format(
              Locale.ROOT,
              "the trace does not fit in memory: %d MiB held its first %,d events, up to this line. Give it more, for example with GASTRACE_OPTS=-Xmx%dg, or load fewer files. gastrace check needs no more for a trace of any size",
              mebibytes,
              events,
              2 * (mebibytes / 1024 + 1)));
    }
  }
}
