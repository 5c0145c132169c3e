package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Gate;
import gastrace.cli.gate.Outcome;
import gastrace.cli.report.BatchReport;
import gastrace.parsers.align.MatchChoice;
import gastrace.parsers.align.MatchList;
import gastrace.parsers.align.Scope;
import gastrace.parsers.input.Sources;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/**
 * {@code check --each} and {@code --match all}: judges many matches side by side, and reports them
 * in the order given.
 */
record EachMatch(Gate gate, Set<String> selected, Overrides overrides, Format format) {
  /** Finished matches may each hold a temporary file while they wait for a slow one. */
  private static final int WAITING_PER_CORE = 8;

  private record Job(CheckRun run, CompletableFuture<Checked> result) {}

  /** Analyses the match that has this id. */
  @FunctionalInterface
  private interface Judge<T> {
    Outcome check(T id, CheckRun run) throws IOException;
  }

  /**
   * Takes each folder or archive for an input of its own. Writes the whole report to {@code out}.
   */
  Batch check(List<String> arguments, MatchChoice choice, OutputStream out, boolean colour)
      throws IOException {
    return checkAll(
        arguments,
        (name, run) -> {
          try (Sources sources = Sources.resolve(List.of(name), InputStream.nullInputStream())) {
            return run.check(sources, overrides, choice);
          }
        },
        out,
        colour);
  }

  /** The same for the matches of one input. One that shows no match is judged as a whole. */
  Batch check(Sources sources, OutputStream out, boolean colour) throws IOException {
    try (Trace trace = new Trace(sources.list(), overrides)) {
      List<Scope> scopes = MatchList.eachAlone(trace);
      return checkAll(
          IntStream.rangeClosed(1, scopes.size()).boxed().toList(),
          (number, run) -> run.check(sources, trace, lanes -> scopes.get(number - 1)),
          out,
          colour);
    }
  }

  private <T> Batch checkAll(List<T> ids, Judge<T> judge, OutputStream out, boolean colour)
      throws IOException {
    Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    if (!(format.report(writer, colour) instanceof BatchReport report)) {
      throw new UsageException(
          "--format "
              + format.name().toLowerCase(Locale.ROOT)
              + " shows one match, so not --each or --match all");
    }
    writer.flush();
    Iterator<T> names = ids.iterator();
    int cores = Runtime.getRuntime().availableProcessors();
    ExecutorService pool = Executors.newFixedThreadPool(cores);
    Deque<Job> jobs = new ArrayDeque<>();
    List<Checked> matches = new ArrayList<>();
    try {
      while (names.hasNext() || !jobs.isEmpty()) {
        if (names.hasNext() && jobs.size() < WAITING_PER_CORE * cores) {
          T name = names.next();
          CheckRun run = new CheckRun(gate, selected, rows -> report.rows(rows, name));
          jobs.add(
              new Job(run, CompletableFuture.supplyAsync(() -> check(name, judge, run), pool)));
          continue;
        }
        Job job = jobs.remove();
        try (CheckRun run = job.run()) {
          Checked match = job.result().join();
          matches.add(match);
          if (match.outcome() != null) {
            run.report().transferTo(out);
          }
        }
      }
    } finally {
      pool.shutdownNow();
    }
    Batch batch = Batch.of(matches);
    report.finish(batch);
    writer.flush();
    return batch;
  }

  private static <T> Checked check(T name, Judge<T> judge, CheckRun run) {
    try {
      return new Checked(name, judge.check(name, run), "");
    } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
      return new Checked(name, null, Main.describe(e));
    }
  }
}
