package gastrace.cli.query.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The very bytes, which scripts read. */
class LayoutTest {
  private static String written(Layout layout) throws IOException {
    Table pairs =
        new Table(
            "pairs",
            Columns.of("a b", ""),
            Stream.of(
                Row.of(null, " #x "),
                Row.of("a;b", "q\"\n\\"),
                Row.of(-1.50, "=1"),
                Row.of(true, Double.NaN)));
    Table lone = new Table("lone", Columns.of("c", ""), Stream.of(Row.of("")));
    StringWriter out = new StringWriter();
    layout.writeData(List.of(pairs, lone), out);
    return out.toString();
  }

  @Test
  void csv() throws IOException {
    assertThat(written(Layout.CSV))
        .isEqualTo("a,b\n, #x \n\"a;b\",\"q\"\"\\u000a\\\"\n-1.5,'=1\ntrue,NaN\n\nc\n\"\"\n");
  }

  @Test
  void json() throws IOException {
    assertThat(written(Layout.JSON))
        .isEqualTo(
            """
            {"pairs":[{"a":null,"b":" #x "},
            {"a":"a;b","b":"q\\"\\u000a\\\\"},
            {"a":-1.5,"b":"=1"},
            {"a":true,"b":"NaN"}],
            "lone":[{"c":""}]}
            """);
  }
}
