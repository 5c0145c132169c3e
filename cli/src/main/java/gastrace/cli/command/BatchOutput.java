package gastrace.cli.command;

import static java.util.Objects.requireNonNull;

import gastrace.cli.gate.Batch;
import gastrace.cli.report.BatchReport;
import gastrace.cli.report.HtmlIndex;
import gastrace.parsers.input.Spool;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.List;

/** One report over many matches, in the making. */
final class BatchOutput implements Closeable {
  private final Spool spool = new Spool();
  private final Writer writer = spool.writer();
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
  SpooledReports.Opener rows(Object id) {
    return report instanceof HtmlIndex ? destination : out -> report.rows(out, id);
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

  /** Gives the whole report, which can be read until this is closed. */
  InputStream finish(Batch batch) throws IOException {
    report.finish(batch);
    writer.flush();
    return spool.read();
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
