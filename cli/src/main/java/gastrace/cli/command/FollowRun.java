package gastrace.cli.command;
import gastrace.rules.engine.Analysis;
import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.Finding;
import gastrace.cli.follow.Follower;
import gastrace.cli.report.Format;
import gastrace.cli.gate.Gate;
import java.io.IOException;
import gastrace.rules.engine.Observer;
import gastrace.cli.gate.Outcome;
import gastrace.cli.report.Report;
import gastrace.cli.gate.Reported;
import gastrace.rules.engine.Result;
import java.util.Set;
import gastrace.cli.follow.StopSignal;
import gastrace.cli.report.TextReport;
import gastrace.cli.gate.Triage;
import java.io.UncheckedIOException;
import java.io.Writer;
/** A check that prints each finding as soon as it is decided. */
final class FollowRun implements Observer {
  private final Console console;
  private final Gate gate;
  private final Triage triage;
  private final Writer out;
  private final Report report;
  private boolean outputClosed;

  FollowRun(Console console, Gate gate, Format format) throws IOException {
    if (format != Format.TEXT && format != Format.JSONL) {
      throw new UsageException("--follow takes --format text or jsonl");
    }
    this.console = console;
    this.gate = gate;
    this.triage = gate.triage();
    this.out = console.writer();
    this.report = format.report(out, console.colour());
  }

  int run(InputOptions inputs, Set<String> rules) throws IOException {
    try (StopSignal stop = new StopSignal()) {
      Outcome outcome;
      try (Follower follower = new Follower(inputs.arguments(), console.in(), inputs.overrides())) {
        if (console.terminal()) {
          console.warn("following; Ctrl-C prints the summary");
        }
        Result result =
            follower.run(
                new Analysis(Catalog.rules(rules), gate.config().settings(), this),
                () -> outputClosed || stop.isRaised());
        outcome = gate.judge(result, triage, follower.tallies(), follower.notices());
      }
      summarise(outcome);
      return stop.exitWith(outcome.exitCode());
    }
  }

  @Override
  public void onFinding(Finding finding) {
    Reported reported = triage.admit(finding);
    if (reported == null || outputClosed) {
      return;
    }
    try {
      if (report instanceof TextReport text) {
        text.write(reported);
      } else {
        report.occurrence(reported);
      }
      out.flush();
    } catch (IOException e) {
      if (!Console.isClosedPipe(e)) {
        throw new UncheckedIOException(e);
      }
      outputClosed = true;
    }
  }

  private void summarise(Outcome outcome) throws IOException {
    if (outputClosed) {
      return;
    }
    try {
      if (report instanceof TextReport text) {
        text.summary(outcome);
      } else {
        outcome.problems().forEach(console::warn);
      }
      out.flush();
    } catch (IOException e) {
      if (!Console.isClosedPipe(e)) {
        throw e;
      }
    }
  }
}
