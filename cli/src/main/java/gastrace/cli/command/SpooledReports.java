package gastrace.cli.command;

import gastrace.cli.gate.Listener;
import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.cli.report.Report;
import gastrace.parsers.input.Spool;
import gastrace.parsers.model.Model;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One match's reports in the making. They are spooled, because an analysis may start again or fail
 * half way.
 */
final class SpooledReports implements Listener, Closeable {
  /** Starts a report, anew for each pass. */
  @FunctionalInterface
  interface Opener {
    Report open(Writer out) throws IOException;
  }

  private final List<? extends Opener> openers;
  private final List<Spool> spools = new ArrayList<>();
  private final Map<Writer, Report> reports = new LinkedHashMap<>();

  SpooledReports(List<? extends Opener> openers) {
    this.openers = openers;
  }

  @Override
  public void restart() throws IOException {
    close();
    for (Opener opener : openers) {
      Spool spool = new Spool();
      spools.add(spool);
      Writer writer = spool.writer();
      reports.put(writer, opener.open(writer));
    }
  }

  @Override
  public void onMatch(Model model) {
    reports.values().forEach(report -> report.onMatch(model));
  }

  @Override
  public void occurrence(Reported reported) throws IOException {
    for (Report report : reports.values()) {
      report.occurrence(reported);
    }
  }

  void finish(Outcome outcome) throws IOException {
    for (Map.Entry<Writer, Report> each : reports.entrySet()) {
      each.getValue().finish(outcome);
      each.getKey().flush();
    }
    // An HTML report holds the whole match, and this one may wait long for its turn.
    reports.clear();
  }

  /** The finished reports, in the order given, until this is closed. */
  List<InputStream> read() {
    return spools.stream().map(Spool::read).toList();
  }

  @Override
  public void close() throws IOException {
    for (Spool spool : spools) {
      spool.close();
    }
    spools.clear();
    reports.clear();
  }
}
