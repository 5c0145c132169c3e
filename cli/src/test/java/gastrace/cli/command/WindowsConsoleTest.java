package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WindowsConsoleTest {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  @Test
  void showsWholeCharactersEvenIfTheirBytesComeApart() throws IOException {
    List<String> shown = new ArrayList<>();
    OutputStream console = WindowsConsole.around(bytes, shown::add);
    for (byte one : "└ key 7".getBytes(UTF_8)) {
      console.write(one);
    }
    assertThat(shown).containsExactly("└");
    assertThat(bytes.toString(UTF_8)).isEqualTo(" key 7");
  }

  @Test
  void aRedirectedStreamGetsUtf8() throws IOException {
    WindowsConsole.around(bytes, text -> false).write("Журнал.log".getBytes(UTF_8));
    assertThat(bytes.toString(UTF_8)).isEqualTo("Журнал.log");
  }
}
