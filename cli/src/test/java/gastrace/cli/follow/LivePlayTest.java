package gastrace.cli.follow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.command.Console;
import gastrace.cli.command.Main;
import gastrace.cli.input.Sample;
import gastrace.cli.report.Switches;
import gastrace.parsers.input.Source;
import gastrace.parsers.input.SourceWatch;
import gastrace.parsers.load.Overrides;
import gastrace.rules.engine.Analysis;
import gastrace.rules.engine.Observer;
import gastrace.rules.engine.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Following a folder that a game has yet to write to. */
@Timeout(120)
class LivePlayTest {
  private static final String BACKUP = "Game-backup-2026.03.14-11.01.00.log";
  private static final String VERSION = "LogInit: Engine Version: 5.5.4-1+++UE5+Release-5.5";
  private static final String JOINED = "LogNet: Welcomed by server (Level: /Game/Map)";

  private final Map<String, String> logs = Sample.ofCase("child-outlives-parent/logs").texts();
  private final String client = logs.get("client.log");

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void eachLogIsFoundOnceWhenItHasLines() throws IOException {
    write("Game-backup-2026.03.01-09.00.00.log", client);
    write("notes.txt", "the dash looks wrong");
    write("Game.log", "");
    try (SourceWatch watch = new SourceWatch(List.of(folder.toString(), folder + "/*.log"))) {
      assertThat(watch.fresh()).isEmpty();
      assertThat(watch.expectsMore()).isTrue();
      Path log = write("Game.log", client);
      assertThat(watch.fresh()).extracting(Source::name).containsExactly("Game");
      Files.move(log, folder.resolve(BACKUP));
      write("Game.log", client);
      write("Game_2.log", client);
      assertThat(watch.fresh()).extracting(Source::name).containsExactly("Game_2");
      assertThat(watch.notices())
          .satisfiesExactly(
              old -> assertThat(old).contains("2026.03.01", "earlier run").doesNotContain(BACKUP),
              other -> assertThat(other).contains("notes.txt").doesNotContain("Game"));
    }
  }

  @Test
  void aTerminalShowsTheLogsThatComeLaterAndKeepsNoStatusLine() throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Console console =
        new Console(InputStream.nullInputStream(), out, out, true, Map.of("NO_COLOR", "1"));
    FutureTask<Integer> run =
        new FutureTask<>(() -> Main.run(console, "check", "--follow", folder.toString()));
    Thread thread = new Thread(run);
    thread.start();
    try {
      await(out, "Waiting for a log.");
      write("Game.log", client);
      write("Game_2.log", logs.get("server.log"));
      long lines = logs.values().stream().flatMap(String::lines).count();
      await(out, "2 logs, " + lines + " lines.");
    } finally {
      thread.interrupt();
    }
    assertThat(run.get()).isEqualTo(1);
    assertThat(out.toString(UTF_8).replaceAll("[^\n]*\r", ""))
        .containsOnlyOnce("error[orphaned-key]")
        .contains("Game_2.log:")
        .doesNotContain("Ctrl-C", "Waiting");
  }

  private static void await(ByteArrayOutputStream out, String text) throws InterruptedException {
    while (!out.toString(UTF_8).contains(text)) {
      Thread.sleep(20);
    }
  }

  /** What is said in the ten seconds after these lines. */
  private static List<String> advice(String... lines) {
    LiveContext context = new LiveContext(List.of());
    LiveInput input =
        new LiveInput(
            Overrides.NONE.options(Source.of("Game.log", new byte[0]), 1),
            Follower.plan(
                new Analysis(List.of(), Settings.DEFAULT, new Observer() {}), true, context),
            context);
    for (int i = 0; i < lines.length; i++) {
      input.line(new Tap.Line(lines[i].getBytes(UTF_8), i + 1, false), 0);
    }
    return List.of(0, 1, 4, 5, 10).stream()
        .flatMap(wall -> input.newlyInPlay(wall).stream())
        .flatMap(log -> Switches.adviceInPlay(log).stream())
        .toList();
  }

  private static String raised(String category) {
    return "LogHAL: Log category " + category + " verbosity has been raised to VeryVerbose.";
  }

  @Test
  void switchesThatAreOffAreNamedOnceWhenPlayBegins() {
    assertThat(advice(VERSION)).isEmpty();
    assertThat(advice(VERSION, JOINED)).hasSize(4).first().asString().startsWith("Game.log ");
    assertThat(advice(VERSION, raised("LogAbilitySystem"), raised("LogGameplayEffects"), JOINED))
        .hasSize(2)
        .endsWith("  Log LogPredictionKey VeryVerbose");
    assertThat(advice(client.lines().toArray(String[]::new))).isEmpty();
  }
}
