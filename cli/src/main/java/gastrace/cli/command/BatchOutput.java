package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.cli.report.BatchReport;
import gastrace.cli.report.HtmlIndex;
import gastrace.cli.report.Report;
import gastrace.parsers.input.Spool;
import gastrace.parsers.model.Model;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;

/** One report over many matches, in the making. */
final class BatchOutput implements Closeable {
  private final Spool spool = new Spool();
  private final Writer writer = new BufferedWriter(new OutputStreamWriter(spool, UTF_8));
  private final Destination destination;
  private final BatchReport report;

  BatchOutput(Destination destination) throws IOException {
    this.destination = destination;
    OutputFile file = destination.file();
    if (destination.open(writer) instanceof BatchReport many) {
      report = many;
    } else if (file != null) {
      report = new HtmlIndex(writer, file.path());
    } else {
      throw new UsageException(
          "--format html writes a page for each match and an index, so name the index with --output FILE");
    }
    writer.flush();
  }

  /** Starts one match's part. */
  CheckRun.Reports rows(Object id) {
    return out ->
        report instanceof HtmlIndex ? asPart(destination.open(out)) : report.rows(out, id);
  }

  /** A match's own page leaves the pooled budgets and the stale entries to the index. */
  private static Report asPart(Report page) {
    return new Report() {
      @Override
      public void onMatch(Model model) {
        page.onMatch(model);
      }

      @Override
      public void occurrence(Reported reported) throws IOException {
        page.occurrence(reported);
      }

      @Override
      public void finish(Outcome outcome) throws IOException {
        page.finish(outcome.asPart());
      }
    };
  }

  /** Takes the finished part of the match that has this place, from 1. */
  void add(int number, InputStream rows) throws IOException {
    if (report instanceof HtmlIndex index) {
      OutputFile page =
          new OutputFile(requireNonNull(destination.file()).option(), index.page(number));
      page.refuseToReplace(List.of());
      page.write(rows);
    } else {
      rows.transferTo(spool);
    }
  }

  void finish(Batch batch) throws IOException {
    report.finish(batch);
    writer.flush();
  }

  /** The finished report, until this is closed. */
  InputStream read() {
    return spool.read();
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
