package gastrace.cli.query.table;

import gastrace.parsers.event.Labelled;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;

/** The ways to write an answer. */
public enum Layout implements Labelled {
  TABLE,
  CSV,
  JSON;

  public static List<String> labels() {
    return Labelled.labels(values());
  }

  public static Layout named(String label) {
    if (!labels().contains(label.toLowerCase(Locale.ROOT))) {
      throw QueryException.unknown("format", label, labels());
    }
    return valueOf(label.toUpperCase(Locale.ROOT));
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
    if (this == JSON) {
      JsonTables.write(tables, out);
    } else {
      CsvTables.write(tables, out);
    }
  }
}
