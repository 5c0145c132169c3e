package gastrace.cli.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.command.Console;
import gastrace.cli.command.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.stream.Stream;

/** What one run of {@code check --format html} wrote. */
record Written(int exitCode, String html) {
  static final String DATA_TAG = "<script id=\"data\" type=\"application/json\">";

  static Written check(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] all =
        Stream.concat(
                Stream.of("check", "--format", "html"), Stream.of(arguments).map(Object::toString))
            .toArray(String[]::new);
    int exitCode =
        Main.run(new Console(InputStream.nullInputStream(), out, err, false, Map.of()), all);
    assertThat(out.toString(UTF_8)).as(err.toString(UTF_8)).startsWith("<!doctype html>");
    return new Written(exitCode, out.toString(UTF_8));
  }

  String between(String start, String end) {
    assertThat(html).contains(start);
    int from = html.indexOf(start) + start.length();
    return html.substring(from, html.indexOf(end, from));
  }

  String json() {
    return between(DATA_TAG, "</script>");
  }

  Node data() throws IOException {
    return Node.parse(json());
  }

  Node match() throws IOException {
    return data().list("matches").get(0);
  }
}
