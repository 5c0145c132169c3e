package gastrace.cli.manual;

import static gastrace.cli.manual.Download.CHECKOUT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.command.Main;
import gastrace.cli.manual.Step.Command;
import gastrace.cli.matches.QaZip;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Follows each page from top to bottom, in the unpacked download, as its reader would. */
class ManualTest {
  /** The pages on which no command may escape the test. */
  private static final List<String> GUIDES =
      List.of("README.md", "docs/editor.md", "docs/qa-logs.md", "docs/ci.md", "docs/recorder.md");

  /** The first words of the commands that no test can run, with the reason. */
  private static final Map<String, String> CANNOT_RUN =
      Map.of(
          "mvn verify", "it is what runs this test",
          "RunUAT BuildPlugin", "it needs an engine",
          "-GasTrace", "these are arguments for the editor",
          "-ExecCmds=\"AbilitySystem.DenyClientActivations", "it is an argument for a server");

  @TempDir Path folder;

  static List<String> pages() throws IOException {
    try (Stream<Path> docs = Files.list(CHECKOUT.resolve("docs"))) {
      Stream<String> names = docs.map(page -> "docs/" + page.getFileName()).sorted();
      List<String> pages = new ArrayList<>();
      for (String name : Stream.concat(Stream.of("README.md"), names).toList()) {
        if (name.endsWith(".md") && !commands(name).isEmpty()) {
          pages.add(name);
        }
      }
      return pages;
    }
  }

  static List<String> guides() {
    return GUIDES;
  }

  @ParameterizedTest
  @MethodSource("pages")
  void commandsDoWhatThePageSays(String page) throws Exception {
    Download.unpack(folder);
    addTheReadersOwnFiles(page);
    for (Step step : Step.of(read(page))) {
      if (step instanceof Step.Write write) {
        Files.writeString(folder.resolve(write.file()), write.text());
      } else if (step instanceof Command command
          && CANNOT_RUN.keySet().stream().noneMatch(command.line()::startsWith)) {
        check(page, command);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("guides")
  void noCommandOfAGuideEscapes(String name) throws IOException {
    Page page = read(name);
    assertThat(pages()).contains(name);
    assertThat(page.prose()).as("indented code").doesNotContainPattern("\n\n {4}");
    assertThat(page.spans()).noneMatch(span -> span.matches("(?s)(\\S*gastrace|mvn)\\s.*"));
    for (Page.Block block : page.blocks()) {
      if (!block.language().equals("text")) {
        String alone = "```" + block.language() + block.options() + "\n" + block.body() + "```";
        assertThat(Step.of(new Page(alone))).as(alone).isNotEmpty();
      }
    }
  }

  @Test
  void everyExcuseIsStillNeeded() throws IOException {
    List<Command> all = new ArrayList<>();
    for (String page : pages()) {
      all.addAll(commands(page));
    }
    CANNOT_RUN.forEach(
        (start, why) ->
            assertThat(all).as("%s: %s", start, why).anyMatch(c -> c.line().startsWith(start)));
  }

  @Test
  void theDownloadsPluginHasTheConsoleCommandsThatThePagesName() throws Exception {
    Download.unpack(folder);
    assertThat(folder.resolve("recorder/GasTrace.uplugin")).exists();
    String module =
        Files.readString(folder.resolve("recorder/Source/GasTrace/Private/GasTraceModule.cpp"));
    String pages = read("docs/recorder.md").text() + read("docs/plugin.md").text();
    assertThat(Page.found(Pattern.compile("(GasTrace\\.[A-Z]\\w+)[ `]"), pages))
        .isNotEmpty()
        .allMatch(name -> module.contains("TEXT(\"" + name + "\")"));
  }

  @Test
  void onlyThreeDotsStandForOtherLines() {
    Command command = new Command("gastrace", "", 0, "one\n...\nthree\n");
    assertThat(List.of("one\nthree\n", "one\r\ntwo\r\nthree\r\n")).allMatch(command::agreesWith);
    assertThat(List.of("one\n", "one\nnot three\n", "one\nthree\nfour\n", "zero\none\nthree\n"))
        .noneMatch(command::agreesWith);
  }

  /** Generated stand-ins for what the reader's game or testers would have written. */
  private void addTheReadersOwnFiles(String page) throws IOException {
    Path logs = folder.resolve("demo-logs");
    switch (page) {
      case "docs/editor.md" -> {
        Download.copy(logs.resolve("client-1.log"), folder.resolve("Saved/Logs/MyGame.log"));
        Download.copy(logs.resolve("server.log"), folder.resolve("Saved/Logs/MyGame_2.log"));
      }
      case "docs/qa-logs.md" -> QaZip.sample(folder);
      case "docs/ci.md" -> Download.copy(logs, "*", folder.resolve("logs"));
      case "docs/recorder.md" -> {
        Path sessions = folder.resolve("Saved/GasTrace");
        Path denied = CHECKOUT.resolve("testdata/field-cases/recorder/first-check-denied");
        Download.copy(denied, "*.jsonl", sessions.resolve("2026.03.14-10.02.00-Arena"));
        Download.copy(folder.resolve("demo"), "*", sessions.resolve("2026.03.14-10.15.30-Arena"));
      }
      default -> {}
    }
  }

  private void check(String page, Command command) throws Exception {
    boolean endless = command.words().contains("--follow");
    Process process = start(command);
    // Ends the read below if the quoted lines never come.
    CompletableFuture.delayedExecutor(2, MINUTES).execute(process::destroy);
    StringBuilder output = new StringBuilder();
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      for (String line; (line = lines.readLine()) != null; ) {
        output.append(line).append('\n');
        if (endless && command.agreesWith(output.toString())) {
          return;
        }
      }
      String said =
          "%s: %s %s\nprinted:\n%s".formatted(page, command.line(), command.input(), output);
      assertThat(process.waitFor()).as("%s", said).isEqualTo(command.exit());
      assertThat(command.agreesWith(output.toString()))
          .withFailMessage("%s\nbut the page has:\n%s", said, command.quoted())
          .isTrue();
    } finally {
      process.destroy();
      process.waitFor();
    }
  }

  /**
   * A process of its own, since a JVM cannot change its working folder. It stands in for the
   * launcher, whose jar is not built yet.
   */
  private Process start(Command command) throws IOException {
    List<String> words = command.words();
    String launcher = words.get(0).replace('\\', '/');
    Path where = launcher.startsWith("cli/") ? CHECKOUT : folder;
    assertThat(launcher).as("a command that is not in CANNOT_RUN").endsWith("gastrace");
    assertThat(where.resolve(launcher.equals("gastrace") ? "bin/gastrace" : launcher)).exists();
    List<String> java =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    java.addAll(words.subList(1, words.size()));
    Process process =
        new ProcessBuilder(java).directory(where.toFile()).redirectErrorStream(true).start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(command.input().getBytes(UTF_8));
    }
    return process;
  }

  private static Page read(String page) throws IOException {
    return Page.read(CHECKOUT.resolve(page));
  }

  private static List<Command> commands(String page) throws IOException {
    return Step.of(read(page)).stream()
        .filter(Command.class::isInstance)
        .map(Command.class::cast)
        .toList();
  }
}
