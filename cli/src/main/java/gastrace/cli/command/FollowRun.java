package gastrace.cli.command;

import gastrace.cli.follow.Follower;
import gastrace.cli.follow.Progress;
import gastrace.cli.follow.StopSignal;
import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Gate;
import gastrace.cli.gate.Listener;
import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.cli.gate.Triage;
import gastrace.cli.report.Report;
import gastrace.cli.report.StatusLine;
import gastrace.cli.report.Switches;
import gastrace.cli.report.TextReport;
import gastrace.parsers.load.Overrides;
import gastrace.rules.engine.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;

/** A check that prints each finding as soon as it is decided. */
final class FollowRun implements Listener {
  /** Something to write. */
  @FunctionalInterface
  private interface Writing {
    void write() throws IOException;
  }

  private final Console console;
  private final Gate gate;
  private final Triage triage;
  private final Writer out;
  private final Report report;
  private final StatusLine status;
  private boolean outputClosed;

  FollowRun(Console console, Gate gate, ReportOptions options) throws IOException {
    if (options.format() != Format.TEXT && options.format() != Format.JSONL) {
      throw new UsageException("--follow takes --format text or jsonl");
    } else if (!options.files().isEmpty()) {
      throw new UsageException(
          options.files().get(0).option()
              + " writes a finished report, so not with --follow; redirect standard output");
    }
    this.console = console;
    this.gate = gate;
    this.triage = gate.triage();
    this.out = console.writer();
    this.status = new StatusLine(out);
    this.report = options.format().report(out, options.style(console));
  }

  int run(List<String> inputs, Overrides overrides, GateOptions terms) throws IOException {
    try (StopSignal stop = new StopSignal()) {
      Outcome outcome = follow(inputs, overrides, stop);
      if (report instanceof TextReport text) {
        print(() -> text.summary(outcome));
      } else if (!outputClosed) {
        outcome.problems().forEach(console::warn);
      }
      return stop.exitWith(terms.conclude(gate, Batch.of(outcome), console));
    }
  }

  private Outcome follow(List<String> inputs, Overrides overrides, StopSignal stop) {
    try (Follower follower = new Follower(inputs, console.in(), overrides)) {
      Result result =
          follower.run(
              gate.analysis(triage, this), () -> outputClosed || stop.isRaised(), this::onProgress);
      return gate.judge(result, triage, follower.tallies(), follower.notices());
    } finally {
      print(status::clear);
    }
  }

  private void onProgress(Progress progress) {
    progress.inPlay().stream()
        .flatMap(log -> Switches.adviceInPlay(log).stream())
        .forEach(
            line -> {
              print(status::clear);
              console.warn(line);
            });
    if (console.terminal()) {
      print(() -> status.show(progress, triage));
    }
  }

  @Override
  public void occurrence(Reported reported) {
    print(status::clear);
    print(
        report instanceof TextReport text
            ? () -> text.write(reported)
            : () -> report.occurrence(reported));
  }

  private void print(Writing writing) {
    try {
      outputClosed =
          outputClosed
              || !console.print(
                  unused -> {
                    writing.write();
                    out.flush();
                  });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
