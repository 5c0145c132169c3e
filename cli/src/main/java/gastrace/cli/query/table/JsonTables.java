package gastrace.cli.query.table;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import gastrace.cli.report.JsonStyle;
import java.io.IOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;

/** Tables as JSON, with a line for each row. */
final class JsonTables extends MinimalPrettyPrinter {
  private static final long serialVersionUID = 1L;

  private JsonTables() {}

  static void write(List<Table> tables, Writer out) throws IOException {
    JsonGenerator json = JsonStyle.ANSWER.generator(out).setPrettyPrinter(new JsonTables());
    if (tables.size() == 1) {
      write(tables.get(0), json);
    } else {
      json.writeStartObject();
      for (Table table : tables) {
        json.writeFieldName(table.name());
        write(table, json);
      }
      json.writeEndObject();
    }
    json.writeRaw('\n');
    json.flush();
  }

  private static void write(Table table, JsonGenerator json) throws IOException {
    List<String> names = table.columns().names();
    json.writeStartArray();
    for (Iterator<Row> rows = table.rows().iterator(); rows.hasNext(); ) {
      Row row = rows.next();
      json.writeStartObject();
      for (int i = 0; i < names.size(); i++) {
        json.writeFieldName(names.get(i));
        Object cell = row.get(i);
        if (cell instanceof Number number && Double.isFinite(number.doubleValue())) {
          json.writeNumber(Row.text(cell));
        } else {
          json.writeObject(cell == null || cell instanceof Boolean ? cell : Row.text(cell));
        }
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  @Override
  public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
    json.writeRaw(",\n");
  }

  @Override
  public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
    json.writeRaw(json.getOutputContext().getParent().inRoot() ? ",\n" : ",");
  }
}
