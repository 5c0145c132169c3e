package gastrace.cli.query.table;

import gastrace.cli.report.Plain;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The ways to write an answer. */
public enum Layout {
  TABLE,
  CSV,
  JSON;

  public static List<String> labels() {
    return Arrays.stream(values()).map(Layout::label).toList();
  }

  public static Layout named(String label) {
    if (!labels().contains(label.toLowerCase(Locale.ROOT))) {
      throw QueryException.unknown("format", label, labels());
    }
    return valueOf(label.toUpperCase(Locale.ROOT));
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * {@code width} is the terminal's, or 0 to cut nothing. Only a table for people includes the
   * notes.
   */
  public void write(Answer answer, Writer out, int width) throws IOException {
    if (this == TABLE) {
      new Grid(out, width).write(answer);
    } else {
      writeData(answer.tables(), out);
    }
  }

  /**
   * In CSV a blank line parts the tables. In JSON one table is an array, and several are an object
   * of arrays.
   */
  public void writeData(List<Table> tables, Writer out) throws IOException {
    boolean named = this == JSON && tables.size() != 1;
    out.write(named ? "{" : "");
    String gap = "";
    for (Table table : tables) {
      out.write(gap + (named ? quoted(table.name()) + ":" : ""));
      if (this == JSON) {
        json(table, out);
      } else {
        csv(table, out);
      }
      gap = this == JSON ? ",\n" : "\n";
    }
    out.write(named ? "}\n" : this == JSON ? "\n" : "");
  }

  private static void csv(Table table, Writer out) throws IOException {
    List<String> names = table.columns().names();
    out.write(String.join(",", names) + "\n");
    for (Iterator<Row> rows = table.rows().iterator(); rows.hasNext(); ) {
      Row row = rows.next();
      StringJoiner line = new StringJoiner(",", "", "\n");
      for (int i = 0; i < names.size(); i++) {
        Object cell = row.get(i);
        line.add(cell instanceof String text ? csvText(text) : Row.text(cell));
      }
      out.write(line.length() == 1 ? "\"\"\n" : line.toString());
    }
  }

  private static String csvText(String text) {
    String inert = Plain.cell(text);
    return inert.contains(",") || inert.contains("\"") || inert.contains(";")
        ? "\"" + inert.replace("\"", "\"\"") + "\""
        : inert;
  }

  private static void json(Table table, Writer out) throws IOException {
    List<String> names = table.columns().names().stream().map(name -> quoted(name) + ":").toList();
    out.write("[");
    String gap = "";
    for (Iterator<Row> rows = table.rows().iterator(); rows.hasNext(); gap = ",\n") {
      Row row = rows.next();
      StringJoiner object = new StringJoiner(",", "{", "}");
      for (int i = 0; i < names.size(); i++) {
        object.add(names.get(i) + jsonValue(row.get(i)));
      }
      out.write(gap + object);
    }
    out.write("]");
  }

  private static String jsonValue(@Nullable Object cell) {
    if (cell == null) {
      return "null";
    }
    boolean bare =
        cell instanceof Boolean
            || (cell instanceof Number number && Double.isFinite(number.doubleValue()));
    return bare ? Row.text(cell) : quoted(Row.text(cell));
  }

  /**
   * Plain's escapes are JSON's own, so the text reads back unchanged and is still safe on a
   * terminal.
   */
  private static String quoted(String text) {
    return "\"" + Plain.text(text.replace("\\", "\\\\").replace("\"", "\\\"")) + "\"";
  }
}
