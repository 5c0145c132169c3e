package gastrace.cli.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.cli.command.Console;
import gastrace.cli.command.Main;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.Map;
import java.util.stream.Stream;

/** One command line, run in process. */
record Ran(int exit, String out, String err) {
  static Ran of(Object... arguments) {
    return fed(InputStream.nullInputStream(), arguments);
  }

  static Ran fed(InputStream in, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        Main.run(
            new Console(in, out, err, false, Map.of()),
            Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new Ran(exit, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Both outputs, without the line breaks of wrapping. */
  String said() {
    return (out + err).replaceAll("\\s+", " ");
  }
}
