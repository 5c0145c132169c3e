package gastrace.cli.query.table;

import gastrace.cli.report.Plain;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/** Writes an answer for people: aligned columns that fit the terminal. */
final class Grid {
  /** The widths come from this many rows, so that a long listing starts at once. */
  private static final int MEASURED_ROWS = 2000;

  private static final int NARROWEST = 12;
  private static final int WIDEST_PADDED = 80;
  private static final String GAP = "  ";

  /** These say little when every row has the same. */
  private static final Set<String> CONTEXT = Set.of("actor", "client", "session");

  private static final class Column {
    final int index;
    final String name;
    int width;
    boolean numeric = true;
    boolean empty = true;
    boolean uniform;

    Column(int index, String name) {
      this.index = index;
      this.name = name;
      this.width = name.length();
    }

    String text(@Nullable Object cell) {
      if (name.equals("clock") && cell instanceof String iso) {
        return iso.substring(iso.indexOf('T') + 1);
      }
      return cell instanceof Double seconds
              && Double.isFinite(seconds)
              && Columns.TIMES.contains(name)
          ? BigDecimal.valueOf(seconds).setScale(3, RoundingMode.HALF_UP).toPlainString()
          : Plain.text(Row.text(cell));
    }
  }

  private final Writer out;
  private final int width;
  private boolean cut;
  private final Set<String> leftOut = new LinkedHashSet<>();

  Grid(Writer out, int width) {
    this.out = out;
    this.width = width;
  }

  void write(Answer answer) throws IOException {
    for (Answer.Part part : answer.parts()) {
      if (part instanceof Answer.Prose prose) {
        wrap(prose.text());
      } else if (part instanceof Answer.Note note) {
        wrap(note.lead() + note.text());
      } else if (part instanceof Answer.Rows rows && rows.forPeople()) {
        write(rows.table());
      }
    }
    if (cut || !leftOut.isEmpty()) {
      wrap(
          "(cut to fit"
              + (leftOut.isEmpty() ? "" : ", without " + String.join(", ", leftOut))
              + "; --wide shows all)");
    }
  }

  private void write(Table table) throws IOException {
    Iterator<Row> rows = table.rows().iterator();
    List<Row> first = new ArrayList<>();
    while (first.size() < MEASURED_ROWS && rows.hasNext()) {
      first.add(rows.next());
    }
    List<Column> columns = measure(table.columns(), first);
    if (width > 0) {
      fit(columns, !rows.hasNext());
    }
    line(columns, new Row(table.columns().names()::get));
    for (Row row : first) {
      line(columns, row);
    }
    while (rows.hasNext()) {
      line(columns, rows.next());
    }
    if (first.isEmpty()) {
      out.write("(no rows)\n");
    }
  }

  private static List<Column> measure(Columns names, List<Row> rows) {
    List<Column> columns = new ArrayList<>();
    for (int i : names.forPeople()) {
      Column column = new Column(i, names.names().get(i));
      for (Row row : rows) {
        Object cell = row.get(i);
        column.empty &= cell == null;
        column.numeric &= cell == null || cell instanceof Number;
        column.width = Math.max(column.width, widthOf(column.text(cell)));
      }
      column.numeric &= !column.empty;
      Stream<String> texts = rows.stream().map(row -> row.text(i)).filter(text -> !text.isEmpty());
      column.uniform = rows.size() > 1 && texts.distinct().count() == 1;
      columns.add(column);
    }
    return columns;
  }

  /**
   * Gives up, in turn: empty columns, repeated context, the ends of long texts, and then whole
   * columns.
   */
  private void fit(List<Column> columns, boolean allMeasured) {
    if (allMeasured && excess(columns) > 0 && columns.stream().anyMatch(column -> !column.empty)) {
      columns.removeIf(column -> column.empty);
    }
    for (Column column : List.copyOf(columns)) {
      if (column.uniform && CONTEXT.contains(column.name) && excess(columns) > 0) {
        columns.remove(column);
        leftOut.add(column.name);
      }
    }
    while (columns.size() > 1 && excess(columns, Grid::least) > 0) {
      Column dropped =
          columns.stream()
              .filter(column -> column.uniform)
              .findFirst()
              .orElse(columns.get(columns.size() - 1));
      columns.remove(dropped);
      leftOut.add(dropped.name);
    }
    for (int excess = excess(columns); excess > 0; excess--) {
      columns.stream()
          .filter(column -> column.width > least(column))
          .max(Comparator.comparingInt(column -> column.width))
          .ifPresent(column -> column.width--);
    }
  }

  private static int least(Column column) {
    return column.numeric
        ? column.width
        : Math.min(column.width, Math.max(NARROWEST, column.name.length()));
  }

  private int excess(List<Column> columns) {
    return excess(columns, column -> column.width);
  }

  /** The last cell of a line stays free, because some consoles wrap as soon as it is written. */
  private int excess(List<Column> columns, ToIntFunction<Column> room) {
    return columns.stream().mapToInt(room).sum()
        + GAP.length() * (columns.size() - 1)
        - (width - 1);
  }

  private void line(List<Column> columns, Row row) throws IOException {
    StringBuilder line = new StringBuilder();
    for (Column column : columns) {
      Object cell = row.get(column.index);
      String text = column.text(cell);
      if (width > 0 && !(cell instanceof Number) && widthOf(text) > column.width) {
        text = shortened(text, column.width, column.name.equals("place"));
      }
      int padded = width > 0 ? column.width : Math.min(column.width, WIDEST_PADDED);
      String padding = " ".repeat(Math.max(0, padded - widthOf(text)));
      line.append(column.numeric ? padding + text : text + padding).append(GAP);
    }
    out.write(line.toString().stripTrailing() + "\n");
  }

  /** A place keeps its end, which has the file's name and the line. */
  private String shortened(String text, int room, boolean keepEnd) {
    cut = true;
    String source = keepEnd ? new StringBuilder(text).reverse().toString() : text;
    StringBuilder kept = new StringBuilder();
    int used = 1;
    for (int i = 0; i < source.length(); i += Character.charCount(source.codePointAt(i))) {
      used += Math.max(0, WCWidth.wcwidth(source.codePointAt(i)));
      if (used > room) {
        break;
      }
      kept.appendCodePoint(source.codePointAt(i));
    }
    kept.append('…');
    return (keepEnd ? kept.reverse() : kept).toString();
  }

  private void wrap(String text) throws IOException {
    String plain = Plain.text(text);
    if (width == 0 || widthOf(plain) < width) {
      out.write(plain + "\n");
      return;
    }
    int used = 0;
    String gap = "";
    for (String word : plain.split(" ", -1)) {
      if (used > 4 && used + 1 + widthOf(word) >= width) {
        gap = "\n    ";
        used = 3;
      }
      out.write(gap + word);
      used += widthOf(word) + (gap.isEmpty() ? 0 : 1);
      gap = " ";
    }
    out.write("\n");
  }

  private static int widthOf(String text) {
    int cells = 0;
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      cells += text.charAt(i) < 0x7F ? 1 : Math.max(0, WCWidth.wcwidth(text.codePointAt(i)));
    }
    return cells;
  }
}
