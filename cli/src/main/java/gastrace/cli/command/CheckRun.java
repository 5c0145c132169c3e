package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import gastrace.cli.gate.Gate;
import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.cli.gate.Triage;
import gastrace.cli.report.Format;
import gastrace.cli.report.Report;
import gastrace.parsers.input.Spool;
import gastrace.parsers.ledger.Match;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Observer;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/**
 * One check's report in the making. It is spooled, because an analysis may start again or fail half
 * way.
 */
final class CheckRun implements Observer, Closeable {
  private final Format format;
  private final boolean colour;
  private final Gate gate;
  private Triage triage;
  private Spool spool = new Spool();
  private Writer writer = Writer.nullWriter();
  private @Nullable Report report;

  CheckRun(Gate gate, Format format, boolean colour) {
    this.gate = gate;
    this.triage = gate.triage();
    this.format = format;
    this.colour = colour;
  }

  /** Forgets any earlier pass. */
  Observer restart() {
    try {
      spool.close();
      spool = new Spool();
      writer = new BufferedWriter(new OutputStreamWriter(spool, UTF_8));
      report = format.report(writer, colour);
      triage = gate.triage();
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void onMatch(Match match) {
    requireNonNull(report).onMatch(match);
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

  Triage triage() {
    return triage;
  }

  void finish(Outcome outcome, OutputStream out) throws IOException {
    requireNonNull(report).finish(outcome);
    writer.flush();
    spool.read().transferTo(out);
    out.flush();
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
