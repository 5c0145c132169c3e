package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import gastrace.cli.gate.Gate;
import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.cli.gate.Triage;
import gastrace.cli.report.Report;
import gastrace.parsers.align.MatchChoice;
import gastrace.parsers.align.Scope;
import gastrace.parsers.input.Sources;
import gastrace.parsers.input.Spool;
import gastrace.parsers.load.Lane;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import gastrace.parsers.model.Model;
import gastrace.rules.engine.Analysis;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Observer;
import gastrace.rules.engine.Result;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One match's analysis, and its report in the making. That is spooled, because an analysis may
 * start again or fail half way.
 */
final class CheckRun implements Observer, Closeable {
  /** Starts a report, anew for each pass. */
  @FunctionalInterface
  interface Reports {
    Report open(Writer out) throws IOException;
  }

  private final Gate gate;
  private final Set<String> selected;
  private final Reports reports;
  private Triage triage;
  private Spool spool = new Spool();
  private Writer writer = Writer.nullWriter();
  private @Nullable Report report;

  CheckRun(Gate gate, Set<String> selected, Reports reports) {
    this.gate = gate;
    this.selected = selected;
    this.reports = reports;
    this.triage = gate.triage();
  }

  /** Analyses, judges and finishes the report. */
  Outcome check(Sources sources, Overrides overrides, MatchChoice choice) throws IOException {
    try (Trace trace = new Trace(sources.list(), overrides)) {
      return check(sources, trace, choice::scope);
    }
  }

  /** The same for what {@code scopes} picks from the lanes of each pass. */
  Outcome check(Sources sources, Trace trace, Function<List<Lane>, Scope> scopes)
      throws IOException {
    Outcome outcome =
        trace.read(
            lanes -> {
              Scope scope = scopes.apply(lanes);
              Result result =
                  new Analysis(
                          gate.config().rules().instances(selected),
                          gate.config().settings(),
                          restart())
                      .run(scope);
              return gate.judge(result, triage, trace.tallies(scope.lanes()), sources.notices());
            });
    requireNonNull(report).finish(outcome);
    writer.flush();
    return outcome;
  }

  /** The finished report, until this is closed. */
  InputStream report() {
    return spool.read();
  }

  /** Forgets any earlier pass. */
  private Observer restart() {
    try {
      spool.close();
      spool = new Spool();
      writer = new BufferedWriter(new OutputStreamWriter(spool, UTF_8));
      report = reports.open(writer);
      triage = gate.triage();
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void onMatch(Model model) {
    requireNonNull(report).onMatch(model);
  }

  @Override
  public void onFinding(Finding finding) {
    Reported reported = triage.admit(finding);
    if (reported == null) {
      return;
    }
    try {
      requireNonNull(report).occurrence(reported);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
