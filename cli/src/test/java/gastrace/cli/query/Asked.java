package gastrace.cli.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.command.Console;
import gastrace.cli.command.Main;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;

/** One run of the command line, in process. */
record Asked(int exitCode, String out, String err) {
  static final String DEMO = "../testdata/demo";

  static Asked run(String stdin, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode =
        Main.run(
            new Console(new ByteArrayInputStream(stdin.getBytes(UTF_8)), out, err, false, Map.of()),
            arguments);
    return new Asked(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  static Asked query(Object input, String command) {
    return run("", "query", input.toString(), "-c", command);
  }

  /** The lines of a CSV answer, without the header. */
  static List<String> rows(Object input, String command) {
    Asked asked = query(input, command + " --format csv");
    assertThat(asked.exitCode()).as(asked.err()).isZero();
    return asked.out().lines().skip(1).toList();
  }
}
