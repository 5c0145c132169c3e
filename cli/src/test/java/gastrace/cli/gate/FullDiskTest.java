package gastrace.cli.gate;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FullDiskTest {
  private static final OutputStream FULL =
      new OutputStream() {
        @Override
        public void write(int value) throws IOException {
          throw new IOException("No space left on device");
        }
      };

  @ParameterizedTest
  @ValueSource(strings = {"convert", "check", "query -c events"})
  void isSaidInPlainWords(String command) {
    Object[] arguments = (command + " ../testdata/demo").split(" ", -1);
    Check.on(FULL, false, Map.of(), arguments)
        .assertRefused("cannot write the output: No space left on device");
  }
}
