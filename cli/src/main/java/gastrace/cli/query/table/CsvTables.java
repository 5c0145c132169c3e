package gastrace.cli.query.table;

import gastrace.cli.report.Plain;
import java.io.IOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;

/** Tables as CSV, with LF line ends. */
final class CsvTables {
  private static final CSVFormat BARE =
      CSVFormat.DEFAULT.builder().setRecordSeparator('\n').setQuote(null).get();
  private static final CSVFormat QUOTED =
      CSVFormat.DEFAULT.builder().setQuoteMode(QuoteMode.ALL).get();

  private CsvTables() {}

  static void write(List<Table> tables, Writer out) throws IOException {
    for (int t = 0; t < tables.size(); t++) {
      if (t > 0) {
        BARE.println(out);
      }
      List<String> names = tables.get(t).columns().names();
      BARE.printRecord(out, names.toArray());
      for (Iterator<Row> rows = tables.get(t).rows().iterator(); rows.hasNext(); ) {
        write(rows.next(), names.size(), out);
      }
    }
  }

  private static void write(Row row, int columns, Writer out) throws IOException {
    for (int i = 0; i < columns; i++) {
      Object cell = row.get(i);
      String text = cell instanceof String words ? Plain.cell(words) : Row.text(cell);
      // Excel splits at a semicolon in many countries, and a lone empty cell would be a blank line.
      boolean quoted =
          text.contains(",")
              || text.contains("\"")
              || text.contains(";")
              || (columns == 1 && text.isEmpty());
      (quoted ? QUOTED : BARE).print(text, out, i == 0);
    }
    BARE.println(out);
  }
}
