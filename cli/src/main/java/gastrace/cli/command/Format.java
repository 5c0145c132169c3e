package gastrace.cli.command;

import gastrace.cli.report.CsvReport;
import gastrace.cli.report.GitHubReport;
import gastrace.cli.report.JsonLinesReport;
import gastrace.cli.report.JsonReport;
import gastrace.cli.report.JunitReport;
import gastrace.cli.report.MarkdownReport;
import gastrace.cli.report.Report;
import gastrace.cli.report.SarifReport;
import gastrace.cli.report.TeamCityReport;
import gastrace.cli.report.TextReport;
import gastrace.cli.report.TextStyle;
import gastrace.cli.report.html.HtmlReport;
import gastrace.parsers.event.Labelled;
import java.io.IOException;
import java.io.Writer;

/** The values of {@code --format}. */
enum Format implements Labelled {
  TEXT,
  JSON,
  JSONL,
  CSV,
  JUNIT,
  SARIF,
  GITHUB,
  TEAMCITY,
  MARKDOWN,
  HTML;

  Report report(Writer out, TextStyle style) throws IOException {
    return switch (this) {
      case TEXT -> new TextReport(out, style);
      case JSON -> new JsonReport(out);
      case JSONL -> new JsonLinesReport(out, null);
      case CSV -> new CsvReport(out);
      case JUNIT -> new JunitReport(out);
      case SARIF -> new SarifReport(out);
      case GITHUB -> new GitHubReport(out);
      case TEAMCITY -> new TeamCityReport(out);
      case MARKDOWN -> new MarkdownReport(out);
      case HTML -> new HtmlReport(out);
    };
  }
}
