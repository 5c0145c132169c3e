package gastrace.cli.report;

import java.io.IOException;
import java.io.Writer;

/** The values of {@code --format}. */
public enum Format {
  TEXT,
  JSON,
  JSONL;

  public Report report(Writer out, boolean colour) throws IOException {
    return switch (this) {
      case TEXT -> new TextReport(out, colour);
      case JSON -> new JsonReport(out);
      case JSONL -> new JsonLinesReport(out);
    };
  }
}
