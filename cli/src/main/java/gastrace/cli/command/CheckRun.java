package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * One match's analysis, and its reports in the making. They are spooled, because an analysis may
 * start again or fail half way.
 */
final class CheckRun implements Observer, Closeable {
  /** Starts a report, anew for each pass. */
  @FunctionalInterface
  interface Reports {
    Report open(Writer out) throws IOException;
  }

  private record Writing(Report report, Writer writer) {}

  private final Gate gate;
  private final Set<String> selected;
  private final List<? extends Reports> reports;
  private final List<Spool> spools = new ArrayList<>();
  private final List<Writing> writings = new ArrayList<>();
  private Triage triage;

  CheckRun(Gate gate, Set<String> selected, Reports report) {
    this(gate, selected, List.of(report));
  }

  CheckRun(Gate gate, Set<String> selected, List<? extends Reports> reports) {
    this.gate = gate;
    this.selected = selected;
    this.reports = reports;
    this.triage = gate.triage();
  }

  /** Analyses, judges and finishes the reports. */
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
    for (Writing writing : writings) {
      writing.report().finish(outcome);
      writing.writer().flush();
    }
    // An HTML report holds the whole match, and this run may wait long for its turn.
    writings.clear();
    return outcome;
  }

  /** The finished reports, in the order given, until this is closed. */
  List<InputStream> reports() {
    return spools.stream().map(Spool::read).toList();
  }

  /** Forgets any earlier pass. */
  private Observer restart() {
    try {
      close();
      for (Reports each : reports) {
        Spool spool = new Spool();
        spools.add(spool);
        Writer writer = new BufferedWriter(new OutputStreamWriter(spool, UTF_8));
        writings.add(new Writing(each.open(writer), writer));
      }
      triage = gate.triage();
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void onMatch(Model model) {
    writings.forEach(writing -> writing.report().onMatch(model));
  }

  @Override
  public void onFinding(Finding finding) {
    Reported reported = triage.admit(finding);
    if (reported == null) {
      return;
    }
    try {
      for (Writing writing : writings) {
        writing.report().occurrence(reported);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    for (Spool spool : spools) {
      spool.close();
    }
    spools.clear();
    writings.clear();
  }
}
