package gastrace.cli.repl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.gate.Baseline;
import gastrace.cli.gate.Config;
import gastrace.cli.gate.Gate;
import gastrace.cli.history.Recording;
import gastrace.cli.query.table.Layout;
import gastrace.parsers.align.MatchChoice;
import gastrace.parsers.input.Sources;
import gastrace.parsers.load.Overrides;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jline.terminal.Size;
import org.jline.terminal.impl.LineDisciplineTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Types at the real shell through a terminal. */
class ShellTest {
  private static final String READY = "\u001b[?2004h";

  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private LineDisciplineTerminal terminal;

  /** Types, and gives what appeared by the time that all the awaited texts had, in order. */
  private String type(String keys, String... awaited) throws IOException, InterruptedException {
    screen.reset();
    terminal.processInputBytes(keys.getBytes(UTF_8));
    return await(awaited);
  }

  private String await(String... awaited) throws InterruptedException {
    Pattern all =
        Pattern.compile(
            Stream.of(awaited).map(Pattern::quote).collect(Collectors.joining(".*")),
            Pattern.DOTALL);
    for (int tries = 0; tries < 3000 && !all.matcher(screen.toString(UTF_8)).find(); tries++) {
      Thread.sleep(10);
    }
    assertThat(screen.toString(UTF_8)).containsPattern(all);
    return screen.toString(UTF_8);
  }

  @Test
  @Timeout(120)
  void completesPagesCancelsRemembersAndLeaves(@TempDir Path folder) throws Exception {
    Path history = folder.resolve("history");
    try (Sources sources =
            Sources.resolve(List.of("../testdata/demo"), InputStream.nullInputStream());
        LineDisciplineTerminal opened =
            new LineDisciplineTerminal("test", "xterm", screen, UTF_8)) {
      terminal = opened;
      terminal.setSize(new Size(80, 24));
      Recording recording =
          Recording.load(
              sources,
              new Overrides(Map.of(), null),
              new MatchChoice.Unstated(),
              new Gate(
                  Gate.FailOn.ERROR,
                  Set.of("phantom-attribute"),
                  Set.of(),
                  false,
                  Config.NONE,
                  Baseline.EMPTY),
              (events, lines) -> {});
      CompletableFuture<Void> shell =
          CompletableFuture.runAsync(
              new Shell(
                      terminal,
                      recording,
                      Layout.TABLE,
                      Map.of("GASTRACE_HISTORY", history.toString()))
                  ::run);
      await("7 prediction keys", "Start with findings", READY);

      type("flic\tstam\t--wit\t1\r", "lasted_ms", "133", READY);
      type("keys abil\tGA_Bl\t\r", "rejected", READY);
      type("keys ability=\"GA_Bl\t--columns verdict\r", "rejected", READY);
      type("kyes\r", "Did you mean keys?", READY);
      String page = type("events\r", "-- more");
      assertThat(page.lines().filter(line -> line.matches(".*\\d[.]\\d{3}  .*")))
          .hasSize(21)
          .allMatch(line -> line.length() < 80);
      type(" ", "client-1", "-- more");
      type("\u0003", "(stopped)", READY);
      type("\u0012stam\r", "lasted_ms", "133", READY);
      type("\u0004");
      shell.get();
    }
    assertThat(history)
        .content()
        .contains("flickers Stamina --within 1", "keys ability=GA_BloodPact");
  }
}
