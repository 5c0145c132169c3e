package gastrace.cli.command;

import gastrace.cli.gate.Batch;
import gastrace.cli.report.TextReport;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how and where {@code check} reports. */
final class ReportOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), json, jsonl, csv, junit, sarif, github, teamcity or html.")
  private Format format = Format.TEXT;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the report to this file, and only the summary to standard output.")
  private @Nullable Path output;

  /** The end of a text report. */
  @FunctionalInterface
  interface Summary {
    void write(TextReport text) throws IOException;
  }

  Format format() {
    return format;
  }

  /** Null for standard output. */
  @Nullable OutputFile file() {
    return output == null || List.of("-", "/dev/stdout").contains(output.toString())
        ? null
        : new OutputFile("--output", output);
  }

  boolean colour(Console console) {
    return file() == null && console.colour();
  }

  /** Sends a finished report where it belongs, and tells the user what a machine's format hides. */
  void deliver(InputStream report, Batch batch, Summary summary, Console console)
      throws IOException {
    OutputFile file = file();
    if (file != null) {
      file.write(report);
    } else if (format != Format.TEXT) {
      batch.problems().forEach(console::warn);
    }
    try {
      if (file == null) {
        report.transferTo(console.out());
        console.out().flush();
      } else {
        Writer out = console.writer();
        summary.write(new TextReport(out, console.colour(), file.path()));
        out.flush();
      }
    } catch (IOException e) {
      if (!isClosedPipe(e)) {
        throw e;
      }
    }
  }

  /**
   * A reader such as {@code head} has all it wants. Java tells that from a full disk only in words.
   */
  static boolean isClosedPipe(Exception failure) {
    return String.valueOf(failure.getMessage()).toLowerCase(Locale.ROOT).contains("pipe");
  }
}
