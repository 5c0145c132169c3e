package gastrace.cli.report;

import gastrace.rules.engine.Severity;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.IntStream;

/** Wraps, colours and aligns text for a terminal. */
record TextPage(Writer out, TextStyle style) {
  private static final int WIDTH = 110;

  /** A longer cell pushes the rest of its own row along, and no other. */
  private static final int COLUMN_WIDTH = 40;

  void write(String text) throws IOException {
    out.write(text);
  }

  void wrap(String lead, String indent, String text) throws IOException {
    StringBuilder lines = new StringBuilder(lead);
    int column = lead.contains("\u001b") ? indent.length() : lead.length();
    String gap = "";
    for (String word : Plain.text(text).split(" ", -1)) {
      if (!gap.isEmpty() && column + 1 + word.length() > WIDTH) {
        gap = "\n" + indent;
        column = indent.length() - 1;
      }
      lines.append(gap).append(word);
      column += 1 + word.length();
      gap = " ";
    }
    out.write(lines.append('\n').toString());
  }

  String paint(String shade, String text) {
    return style.colour() ? "\u001b[" + shade + "m" + text + "\u001b[0m" : text;
  }

  static String shade(Severity severity) {
    return severity == Severity.ERROR ? "1;31" : severity == Severity.WARNING ? "1;33" : "1;36";
  }

  /** A table's row, with the shade of its first cell. */
  record Row(String shade, List<String> cells) {
    Row {
      cells = cells.stream().map(Plain::text).toList();
    }
  }

  /** A column that no row fills is left out. */
  void table(List<String> headings, List<Row> rows) throws IOException {
    int[] widths =
        IntStream.range(0, headings.size()).map(i -> width(headings.get(i), i, rows)).toArray();
    out.write("  " + paint("2", aligned(headings, widths).stripTrailing()) + "\n");
    for (Row row : rows) {
      String first = row.cells().get(0);
      String rest = aligned(row.cells(), widths).substring(first.length()).stripTrailing();
      out.write("  " + paint(row.shade(), first) + rest + "\n");
    }
  }

  private static int width(String heading, int column, List<Row> rows) {
    List<Integer> lengths = rows.stream().map(row -> row.cells().get(column).length()).toList();
    return lengths.stream().allMatch(length -> length == 0)
        ? 0
        : lengths.stream()
            .filter(length -> length <= COLUMN_WIDTH)
            .reduce(heading.length(), Math::max);
  }

  private static String aligned(List<String> cells, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      if (widths[i] > 0) {
        line.append(cells.get(i))
            .append(" ".repeat(Math.max(0, widths[i] - cells.get(i).length()) + 2));
      }
    }
    return line.toString();
  }
}
