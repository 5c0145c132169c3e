package gastrace.cli.report;

import gastrace.cli.report.html.HtmlReport;
import java.io.IOException;
import java.io.Writer;

/** The values of {@code --format}. */
public enum Format {
  TEXT,
  JSON,
  JSONL,
  CSV,
  JUNIT,
  SARIF,
  GITHUB,
  TEAMCITY,
  HTML;

  public Report report(Writer out, boolean colour) throws IOException {
    return switch (this) {
      case TEXT -> new TextReport(out, colour);
      case JSON -> new JsonReport(out);
      case JSONL -> new JsonLinesReport(out, null);
      case CSV -> new CsvReport(out);
      case JUNIT -> new JunitReport(out);
      case SARIF -> new SarifReport(out);
      case GITHUB -> new GitHubReport(out);
      case TEAMCITY -> new TeamCityReport(out);
      case HTML -> new HtmlReport(out);
    };
  }
}
