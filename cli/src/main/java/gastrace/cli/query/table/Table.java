package gastrace.cli.query.table;

import java.util.stream.Stream;

/** Rows that are made as they are read, and can be read once. */
public record Table(String name, Columns columns, Stream<Row> rows) {
  public Table withRows(Stream<Row> others) {
    return new Table(name, columns, others);
  }
}
