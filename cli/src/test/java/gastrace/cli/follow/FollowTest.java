package gastrace.cli.follow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.command.Console;
import gastrace.cli.command.Main;
import gastrace.cli.input.Given;
import gastrace.cli.input.Run;
import gastrace.cli.input.Sample;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Following real files and pipes, on the real clock. */
@Timeout(120)
class FollowTest {
  private final Sample sample = Sample.ofCase("child-outlives-parent/logs");
  private final String client = sample.texts().get("client.log");

  @TempDir Path folder;

  private static String read(InputStream in, int bytes) throws IOException {
    return new String(in.readNBytes(bytes), UTF_8);
  }

  @Test
  void aGrowingFileEndsWhenItIsTruncatedEvenIfItGrewAgain() throws IOException {
    Path path = Files.writeString(folder.resolve("a.log"), "one\n");
    try (GrowingFile file = new GrowingFile(path)) {
      assertThat(read(file, 4)).isEqualTo("one\n");
      Files.writeString(path, "two\n", StandardOpenOption.APPEND);
      assertThat(read(file, 4)).isEqualTo("two\n");
      Files.writeString(path, "a new and longer log\n");
      assertThat(file.read()).isEqualTo(-1);
      assertThat(file.wasTruncated()).isTrue();
    }
  }

  @Test
  void aRotatedFileIsReadToItsEnd() throws IOException {
    Path path = Files.writeString(folder.resolve("a.log"), "one\n");
    try (GrowingFile file = new GrowingFile(path)) {
      assertThat(read(file, 4)).isEqualTo("one\n");
      Files.writeString(
          Files.move(path, folder.resolve("a-backup.log")), "two\n", StandardOpenOption.APPEND);
      Files.writeString(path, "new\n");
      assertThat(read(file, 100)).isEqualTo("two\n");
      assertThat(file.wasTruncated()).isFalse();
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void survivesRestartsOfTheGameAndSumsUpWhenSignalled() throws Exception {
    Path log = Files.writeString(folder.resolve("Game.log"), client);
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "check",
                "--follow",
                "--select",
                "orphaned-key",
                log.toString())
            .redirectErrorStream(true)
            .start();
    try (BufferedReader out = process.inputReader(UTF_8)) {
      Iterator<String> findings =
          out.lines().filter(line -> !line.isEmpty() && !line.startsWith(" ")).iterator();
      assertThat(findings.next()).startsWith("error[orphaned-key]");
      Files.move(log, folder.resolve("Game-backup.log"));
      Files.writeString(log, client.replace("2026.03.", "2026.04."));
      assertThat(findings.next()).startsWith("error[orphaned-key]");
      Files.writeString(log, client.replace("2026.03.", "2026.05."));
      assertThat(findings.next()).startsWith("error[orphaned-key]");
      // The same shutdown as for Ctrl-C, which a build server may have set its children to ignore.
      process.toHandle().destroy();
      for (int match = 1; match <= 3; match++) {
        assertThat(findings.next()).startsWith("Match " + match).contains("1 error");
      }
      assertThat(findings).toIterable().last().asString().startsWith("FAIL: ");
      assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
      assertThat(process.exitValue()).isEqualTo(1);
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void aClosedOutputEndsItQuietly() throws IOException {
    Path log = Files.writeString(folder.resolve("Game.log"), client);
    OutputStream closed =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("Broken pipe");
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console = new Console(InputStream.nullInputStream(), closed, err, false, Map.of());
    assertThat(Main.run(console, "check", "--follow", log.toString())).isEqualTo(1);
    assertThat(Main.run(console, "convert", log.toString())).isZero();
    assertThat(err.toString(UTF_8)).isEmpty();
  }

  @Test
  void honoursABaselineAndAConfig() throws IOException {
    Given given = Given.piped(client);
    String baseline = folder.resolve("baseline.json").toString();
    assertThat(given.run("check", "--follow", "--write-baseline", baseline).exit()).isZero();
    Run covered = given.run("check", "--follow", "--format", "jsonl", "--baseline", baseline);
    assertThat(covered.exit()).isZero();
    assertThat(covered.out().lines())
        .isNotEmpty()
        .allMatch(line -> line.contains("\"baselined\":true"));
    Path config =
        Files.writeString(
            folder.resolve("config.json"), "{\"severity\":{\"orphaned-key\":\"note\"}}");
    Run graded = given.run("check", "--follow", "--config", config.toString());
    assertThat(graded.exit()).isZero();
    assertThat(graded.out()).contains("note[orphaned-key]");
  }

  @Test
  void refusesWhatItCannotFollow() {
    assertThat(Given.piped(client).run("check", "--follow", "--format", "json").err())
        .contains("text or jsonl");
    assertThat(Given.piped("[\n{\"ev\":\"end\"}]").run("check", "--follow").err())
        .contains("-:1: a JSON array");
    assertThat(Given.piped("").run("check", "--follow").exit()).isEqualTo(3);
  }
}
