package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The rehearsal is silent, so a line that stopped working would only make starts slower. */
class CdsTrainingRunTest {
  static List<List<String>> lines() {
    return CdsTrainingRun.lines(Path.of("../testdata"));
  }

  @ParameterizedTest
  @MethodSource("lines")
  void runsToTheEnd(List<String> line) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(
            InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, false, Map.of());
    int exit = Main.run(console, line.toArray(String[]::new));
    assertThat(exit).as(err.toString(UTF_8)).isIn(0, 1);
  }
}
