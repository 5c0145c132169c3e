package gastrace.cli.compare;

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
      case JSON -> JsonComparison.write(comparison, out);
      case MARKDOWN -> MarkdownComparison.write(comparison, out);
    }
  }
}
