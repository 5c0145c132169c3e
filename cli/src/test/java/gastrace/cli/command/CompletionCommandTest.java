package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompletionCommandTest {
  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "powershell"})
  void namesEveryCommandAndItsOptions(String shell) {
    String script = script(shell);
    Main.commandLine(console(new ByteArrayOutputStream()), "")
        .getSubcommands()
        .forEach((name, command) -> assertThat(script).contains("'" + name + ":-'"));
    assertThat(script).contains("'check:--fail-on'").doesNotContain("'check:--strict'");
  }

  /** The last word is the one being typed. An empty offer leaves bash to complete file names. */
  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          che                                | check
          check --fail                       | --fail-on
          check --fail-on n                  | note never
          check --fail-on = w                | warning
          check --strict --fail              | --fail-on
          check --select orphaned-key,phanto | orphaned-key,phantom-attribute
          explain double-p                   | double-played-cue
          check --client e                   | ''
          check server.log e                 | ''
          """)
  void bashOffers(String typed, String offered) throws IOException, InterruptedException {
    String ask =
        "COMP_WORDS=(gastrace "
            + typed
            + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _gastrace; echo \"${COMPREPLY[*]}\"";
    Process bash =
        new ProcessBuilder("bash", "-c", script("bash") + ask).redirectErrorStream(true).start();
    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).strip()).isEqualTo(offered);
    assertThat(bash.waitFor()).isZero();
  }

  private static String script(String shell) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThat(Main.run(console(out), "completion", shell)).isZero();
    return out.toString(UTF_8);
  }

  private static Console console(OutputStream out) {
    return new Console(InputStream.nullInputStream(), out, out, false, Map.of());
  }
}
