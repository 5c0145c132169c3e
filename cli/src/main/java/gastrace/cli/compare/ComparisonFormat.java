package gastrace.cli.compare;

import gastrace.cli.report.JsonStyle;
import java.io.IOException;
import java.io.Writer;

/** The values of {@code compare --format}. */
public enum ComparisonFormat {
  TEXT,
  JSON,
  MARKDOWN;

  public void write(Comparison comparison, Writer out) throws IOException {
    switch (this) {
      case TEXT -> TextComparison.write(comparison, out);
      case JSON -> JsonStyle.REPORT.writeLine(JsonComparison.of(comparison), out);
      case MARKDOWN -> MarkdownComparison.write(comparison, out);
    }
  }
}
