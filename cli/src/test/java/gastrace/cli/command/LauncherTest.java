package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the shell launcher in a small checkout, with scripts standing in for Java and Maven. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  private record Run(int exit, String out, String err) {}

  @TempDir private Path folder;
  private Path checkout;
  private Path link;

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = folder.toRealPath().resolve("my checkout");
    script(checkout.resolve("cli/bin/gastrace"), Files.readString(Path.of("bin/gastrace")));
    Files.writeString(checkout.resolve("cli/pom.xml"), "");
    Files.setLastModifiedTime(checkout.resolve("cli/pom.xml"), FileTime.fromMillis(10_000));
    link =
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/cli/bin/gastrace"));
    java("17.0.15+6");
    maven(
        "cat; echo noise; echo built >>builds; mkdir -p cli/target/quick; : >cli/target/quick/gastrace.jar");
  }

  @Test
  void buildsWithoutTouchingStandardInputOrOutput() throws Exception {
    Run run = finish(start());
    assertThat(run.exit()).isEqualTo(3);
    assertThat(run.out())
        .contains("[-Dgastrace.terminal=false]")
        .endsWith(
            "[-cp]["
                + checkout
                + "/cli/target/gastrace.jar]["
                + Main.class.getName()
                + "][check][a b][*]input")
        .doesNotContain("noise");
    assertThat(run.err()).contains("building", "noise").doesNotContain("input");
  }

  @Test
  void buildsOnceWhenTwoStartTogetherAndAgainAfterAnEdit() throws Exception {
    Process first = start();
    Process second = start();
    assertThat(List.of(finish(first).exit(), finish(second).exit())).containsOnly(3);
    assertThat(finish(start()).err()).isEmpty();
    assertThat(checkout.resolve("builds")).hasContent("built");

    Files.setLastModifiedTime(checkout.resolve("cli/target/gastrace.jar"), FileTime.fromMillis(0));
    finish(start());
    assertThat(checkout.resolve("builds")).hasContent("built\nbuilt");
  }

  @Test
  void takesOverTheLockOfADeadBuild() throws Exception {
    Process dead = new ProcessBuilder("true").start();
    dead.waitFor();
    Files.createDirectories(checkout.resolve("cli/target"));
    Files.writeString(checkout.resolve("cli/target/build.lock"), dead.pid() + "\n");
    assertThat(finish(start()).exit()).isEqualTo(3);
  }

  @Test
  void exitsWithTwoIfTheBuildFails() throws Exception {
    maven("exit 1");
    assertRefused("the build failed");
    assertThat(checkout.resolve("cli/target/build.lock")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.8.0_402-b06", "11.0.2+9", "16+36"})
  void exitsWithTwoIfJavaIsTooOld(String version) throws Exception {
    java(version);
    assertRefused("is Java " + version);
  }

  @Test
  void exitsWithTwoIfJavaIsMissing() throws Exception {
    Files.delete(folder.resolve("bin/java"));
    assertRefused("Install Java 17");
  }

  private void assertRefused(String reason) throws Exception {
    Run run = finish(start());
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(reason);
  }

  private void java(String version) throws IOException {
    script(
        folder.resolve("bin/java"),
        """
        #!/bin/sh
        [ "$1" = -fullversion ] && echo 'openjdk full version "VERSION"' >&2 && exit 0
        printf '[%s]' "$@"; cat; exit 3
        """
            .replace("VERSION", version));
  }

  private void maven(String body) throws IOException {
    script(folder.resolve("bin/mvn"), "#!/bin/sh\n" + body + "\n");
  }

  private static void script(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  private Process start() throws IOException {
    ProcessBuilder launcher = new ProcessBuilder(link.toString(), "check", "a b", "*");
    launcher.environment().clear();
    launcher.environment().put("JAVA_HOME", folder.toString());
    launcher.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
    return launcher
        .redirectInput(Files.writeString(Files.createTempFile(folder, "in", ""), "input").toFile())
        .start();
  }

  private static Run finish(Process process) throws IOException, InterruptedException {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, err);
  }
}
