package gastrace.cli.compare;

import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Layout;
import gastrace.cli.query.table.Row;
import gastrace.cli.query.table.Table;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Words;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** A comparison for a terminal. */
final class TextComparison {
  /** Of the warnings and notes that did not change. */
  private static final int QUIET_SHOWN = 5;

  private TextComparison() {}

  static void write(Comparison comparison, Writer out) throws IOException {
    Answer text =
        new Answer()
            .prose("BEFORE  " + comparison.before().describe())
            .prose("AFTER   " + comparison.after().describe())
            .prose("");
    int quiet = 0;
    for (FindingChange finding : comparison.findings()) {
      if (finding.change() == Change.SAME
          && finding.example().severity() != Severity.ERROR
          && ++quiet > QUIET_SHOWN) {
        continue;
      }
      text.prose(finding.title()).prose("  " + finding.change().words() + ": " + finding.counts());
      if (finding.change().isRegression()) {
        text.prose("  " + finding.place() + "  " + finding.example().message())
            .prose("  fix: " + finding.example().fix());
      }
    }
    if (quiet > QUIET_SHOWN) {
      text.prose(
          "The other formats also list "
              + Words.count(quiet - QUIET_SHOWN, "lesser finding")
              + " with no proven change.");
    }
    if (!comparison.findings().isEmpty()) {
      text.prose("");
    }
    List<List<String>> rows = MeasureTable.rows(comparison);
    if (!rows.isEmpty()) {
      Columns columns = Columns.of(MeasureTable.headings());
      text.table(new Table("measures", columns, rows.stream().map(row -> new Row(row::get))))
          .prose(MeasureTable.LEGEND)
          .prose("");
    }
    comparison.notices().forEach(text::note);
    Layout.TABLE.write(text.prose(comparison.summary()), out, 0);
  }
}
