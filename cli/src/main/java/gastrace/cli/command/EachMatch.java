package gastrace.cli.command;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Gate;
import gastrace.cli.gate.Listener;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * {@code check --each} and {@code --match all}: judges many matches side by side, and reports them
 * in the order given.
 */
record EachMatch(Gate gate, Overrides overrides, ReportOptions options, Console console) {
  /** Finished matches may each hold a temporary file while they wait for a slow one. */
  private static final int WAITING_PER_CORE = 8;

  private record Job(SpooledReports reports, CompletableFuture<Checked> result) {}

  /** Takes each folder or archive for an input of its own. */
  Batch check(List<String> arguments, MatchChoice choice) throws IOException {
    return report(
        arguments,
        (name, listener) -> {
          try (Sources sources = Sources.resolve(List.of(name), InputStream.nullInputStream());
              Trace trace = new Trace(sources.list(), overrides)) {
            return gate.check(sources, trace, choice::scope, listener);
          }
        });
  }

  /** The same for the matches of one input. One that shows no match is judged as a whole. */
  Batch check(Sources sources) throws IOException {
    try (Trace trace = new Trace(sources.list(), overrides)) {
      List<Scope> scopes = MatchList.eachAlone(trace);
      return report(
          IntStream.rangeClosed(1, scopes.size()).boxed().toList(),
          (number, listener) ->
              gate.check(sources, trace, lanes -> scopes.get(number - 1), listener));
    }
  }

  private <T> Batch report(List<T> ids, BiFunction<T, Listener, Outcome> judge) throws IOException {
    List<BatchOutput> outputs = new ArrayList<>();
    try {
      for (Destination destination : options.destinations(console)) {
        outputs.add(new BatchOutput(destination));
      }
      Batch batch = Batch.of(checkAll(ids.iterator(), judge, outputs));
      List<InputStream> reports = new ArrayList<>();
      for (BatchOutput output : outputs) {
        reports.add(output.finish(batch));
      }
      options.deliver(reports, batch, text -> text.summary(batch), console);
      return batch;
    } finally {
      for (BatchOutput output : outputs) {
        output.close();
      }
    }
  }

  private static <T> List<Checked> checkAll(
      Iterator<T> ids, BiFunction<T, Listener, Outcome> judge, List<BatchOutput> outputs)
      throws IOException {
    int cores = Runtime.getRuntime().availableProcessors();
    ExecutorService pool = Executors.newFixedThreadPool(cores);
    Deque<Job> jobs = new ArrayDeque<>();
    List<Checked> matches = new ArrayList<>();
    try {
      while (ids.hasNext() || !jobs.isEmpty()) {
        if (ids.hasNext() && jobs.size() < WAITING_PER_CORE * cores) {
          T id = ids.next();
          SpooledReports parts =
              new SpooledReports(outputs.stream().map(output -> output.rows(id)).toList());
          jobs.add(
              new Job(parts, CompletableFuture.supplyAsync(() -> check(id, judge, parts), pool)));
          continue;
        }
        Job job = jobs.remove();
        try (SpooledReports parts = job.reports()) {
          Checked match = job.result().join();
          matches.add(match);
          if (match.outcome() != null) {
            List<InputStream> written = parts.read();
            for (int i = 0; i < outputs.size(); i++) {
              outputs.get(i).add(matches.size(), written.get(i));
            }
          }
        }
      }
    } finally {
      pool.shutdownNow();
    }
    return matches;
  }

  private static <T> Checked check(
      T id, BiFunction<T, Listener, Outcome> judge, SpooledReports parts) {
    try {
      Outcome outcome = judge.apply(id, parts);
      parts.finish(outcome.asPart());
      return new Checked(id, outcome, "");
    } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
      return new Checked(id, null, Main.describe(e));
    }
  }
}
