package gastrace.cli.command;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Gate;
import gastrace.cli.gate.Outcome;
import gastrace.parsers.align.MatchChoice;
import gastrace.parsers.align.MatchList;
import gastrace.parsers.align.Scope;
import gastrace.parsers.input.Sources;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/**
 * {@code check --each} and {@code --match all}: judges many matches side by side, and reports them
 * in the order given.
 */
record EachMatch(Gate gate, Set<String> selected, Overrides overrides, List<BatchOutput> outputs) {
  /** Finished matches may each hold a temporary file while they wait for a slow one. */
  private static final int WAITING_PER_CORE = 8;

  private record Job(CheckRun run, CompletableFuture<Checked> result) {}

  /** Analyses the match that has this id. */
  @FunctionalInterface
  private interface Judge<T> {
    Outcome check(T id, CheckRun run) throws IOException;
  }

  /** Takes each folder or archive for an input of its own. */
  Batch check(List<String> arguments, MatchChoice choice) throws IOException {
    return checkAll(
        arguments,
        (name, run) -> {
          try (Sources sources = Sources.resolve(List.of(name), InputStream.nullInputStream())) {
            return run.check(sources, overrides, choice);
          }
        });
  }

  /** The same for the matches of one input. One that shows no match is judged as a whole. */
  Batch check(Sources sources) throws IOException {
    try (Trace trace = new Trace(sources.list(), overrides)) {
      List<Scope> scopes = MatchList.eachAlone(trace);
      return checkAll(
          IntStream.rangeClosed(1, scopes.size()).boxed().toList(),
          (number, run) -> run.check(sources, trace, lanes -> scopes.get(number - 1)));
    }
  }

  private <T> Batch checkAll(List<T> ids, Judge<T> judge) throws IOException {
    Iterator<T> names = ids.iterator();
    int cores = Runtime.getRuntime().availableProcessors();
    ExecutorService pool = Executors.newFixedThreadPool(cores);
    Deque<Job> jobs = new ArrayDeque<>();
    List<Checked> matches = new ArrayList<>();
    try {
      while (names.hasNext() || !jobs.isEmpty()) {
        if (names.hasNext() && jobs.size() < WAITING_PER_CORE * cores) {
          T name = names.next();
          CheckRun run =
              new CheckRun(
                  gate, selected, outputs.stream().map(output -> output.rows(name)).toList());
          jobs.add(
              new Job(run, CompletableFuture.supplyAsync(() -> check(name, judge, run), pool)));
          continue;
        }
        Job job = jobs.remove();
        try (CheckRun run = job.run()) {
          Checked match = job.result().join();
          matches.add(match);
          if (match.outcome() != null) {
            List<InputStream> parts = run.reports();
            for (int i = 0; i < outputs.size(); i++) {
              outputs.get(i).add(matches.size(), parts.get(i));
            }
          }
        }
      }
    } finally {
      pool.shutdownNow();
    }
    Batch batch = Batch.of(matches);
    for (BatchOutput output : outputs) {
      output.finish(batch);
    }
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
