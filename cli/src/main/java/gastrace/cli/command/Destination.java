package gastrace.cli.command;

import gastrace.cli.report.Report;
import gastrace.cli.report.TextStyle;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/**
 * One report that a check was asked for.
 *
 * @param file null for standard output
 */
record Destination(Format format, @Nullable OutputFile file, TextStyle style)
    implements SpooledReports.Opener {
  @Override
  public Report open(Writer out) throws IOException {
    return format.report(out, style);
  }
}
