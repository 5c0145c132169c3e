package gastrace.cli.command;

import gastrace.cli.gate.Batch;
import gastrace.cli.report.TextReport;
import gastrace.cli.report.TextStyle;
import gastrace.parsers.event.Labelled;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say how and where {@code check} reports. */
final class ReportOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "text (the default), json, jsonl, csv, junit, sarif, github, teamcity, markdown or html.")
  private Format format = Format.TEXT;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the report to this file, and only the summary to standard output.")
  private @Nullable Path output;

  @Option(
      names = "--also",
      paramLabel = "FORMAT=FILE",
      converter = FurtherReport.class,
      description = "Write a further report from the same run. It may be repeated.")
  private List<Destination> further = new ArrayList<>();

  @Option(
      names = "--all",
      description =
          "Leave nothing out of the text report: every finding's evidence, and every occurrence.")
  private boolean all;

  /** Reads a value of {@code --also}. */
  static final class FurtherReport implements ITypeConverter<Destination> {
    @Override
    public Destination convert(String value) {
      String[] parts = value.split("=", 2);
      if (parts.length < 2 || parts[1].isBlank() || parts[1].equals("-")) {
        throw new TypeConversionException("give a format and a file, such as junit=gastrace.xml");
      }
      List<String> names = Labelled.labels(Format.values());
      if (!names.contains(parts[0].toLowerCase(Locale.ROOT))) {
        throw new TypeConversionException(
            UsageException.unknown("format", parts[0], names).getMessage());
      }
      return new Destination(
          Format.valueOf(parts[0].toUpperCase(Locale.ROOT)),
          new OutputFile("--also", Path.of(parts[1])),
          new TextStyle(false, false));
    }
  }

  /** The end of a text report. */
  @FunctionalInterface
  interface Summary {
    void write(TextReport text) throws IOException;
  }

  Format format() {
    return format;
  }

  /** Null for standard output. */
  private @Nullable OutputFile file() {
    return OutputFile.unlessStandard(output);
  }

  TextStyle style(Console console) {
    return new TextStyle(file() == null && console.colour(), all);
  }

  /** The main report, and then those of {@code --also}. */
  List<Destination> destinations(Console console) {
    List<Destination> destinations = new ArrayList<>();
    destinations.add(new Destination(format, file(), style(console)));
    for (Destination each : further) {
      destinations.add(new Destination(each.format(), each.file(), new TextStyle(false, all)));
    }
    return destinations;
  }

  /** Every file that a report is written to. */
  List<OutputFile> files() {
    return Stream.concat(Stream.of(file()), further.stream().map(Destination::file))
        .filter(Objects::nonNull)
        .toList();
  }

  /**
   * Sends the finished reports to their {@link #destinations}, and tells the user what a machine's
   * format hides.
   */
  void deliver(List<InputStream> reports, Batch batch, Summary summary, Console console)
      throws IOException {
    for (int i = 0; i < further.size(); i++) {
      Objects.requireNonNull(further.get(i).file()).write(reports.get(i + 1));
    }
    InputStream report = reports.get(0);
    OutputFile file = file();
    if (file == null) {
      if (format != Format.TEXT) {
        batch.problems().forEach(console::warn);
      }
      console.print(out -> report.transferTo(console.out()));
    } else {
      file.write(report);
      TextStyle style = new TextStyle(console.colour(), false);
      console.print(out -> summary.write(new TextReport(out, style, file.path())));
    }
  }
}
