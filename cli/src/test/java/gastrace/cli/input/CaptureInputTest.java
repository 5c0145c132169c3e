package gastrace.cli.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Captures that lack something, or hold too much. */
class CaptureInputTest {
  private final Sample sample = Sample.ofCase("base-written-then-rejected/capture");

  @TempDir Path folder;

  private static String headerless(String capture) {
    return capture.substring(capture.indexOf('\n') + 1);
  }

  /** Without {@code records}, a finding that rests on a missing event is only suspected. */
  private void assertFindsTheBug(Run run) {
    assertThat(run.findings())
        .map(finding -> finding.replace("suspected", "confirmed"))
        .isEqualTo(sample.clean().findings());
    assertThat(run.err()).doesNotContain("alone", "different matches");
  }

  @Test
  void takesTheSideFromEachEvent() {
    Map<String, String> texts =
        sample.each(
            capture ->
                Rewrites.lines(
                    headerless(capture),
                    line ->
                        "{\"side\":\""
                            + Rewrites.field(capture, "side")
                            + "\","
                            + line.substring(1)));
    assertFindsTheBug(Given.written(folder, texts).check());
    assertFindsTheBug(Given.piped(Rewrites.interleaved(texts.values())).check());
  }

  @Test
  void takesTheSideFromTheCommandLineOrAsksForIt() {
    Given given = Given.written(folder, sample.each(CaptureInputTest::headerless));
    assertFindsTheBug(
        Given.arguments(
                List.of("--client", given.arguments().get(1), "--server", given.arguments().get(0)))
            .check());
    assertThat(given.check().exit()).isEqualTo(2);
    assertThat(given.check().err()).contains(".jsonl:1: cannot tell", "--client or --server");
  }

  @Test
  void refusesANewerVersionNamingBoth() {
    Run run =
        Given.piped(sample.texts().get("client.jsonl").replace("\"version\":1", "\"version\":7"))
            .check();
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("-:1:", "version 7", "version 1");
  }

  @Test
  void namesMalformedAndUnknownLines() {
    Given given =
        Given.piped(
            sample
                .texts()
                .get("server.jsonl")
                .replaceFirst("\n", "\n{\"ev\":\"tag\"\n{\"ev\":\"rain\"}\n"));
    assertThat(given.check().err()).contains("-:2: not valid JSON", "-:3: unknown event \"rain\"");
    assertThat(given.run("check", "--strict").exit()).isEqualTo(2);
  }

  @Test
  void namesAFirstLineThatLostItsStart() {
    Run run = Given.piped("r\":\"net:10\"}\n" + sample.texts().get("server.jsonl")).check();
    assertThat(run.err()).contains("-:1: not valid JSON");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[\n"})
  void refusesDeepNesting(String start) {
    Run run = Given.piped(start + "{\"ev\":\"end\",\"x\":" + "[".repeat(100_000)).check();
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("nesting depth");
  }

  @Test
  void skipsALineWhoseNumberIsTooLarge() {
    Run run =
        Given.piped(
                Rewrites.joined(sample.texts(), false)
                    + "{\"ev\":\"effect.removed\",\"handle\":1e999}\n")
            .check();
    assertThat(run.findings()).isEqualTo(sample.clean().findings());
    assertThat(run.err()).contains("skipped");
  }

  @Test
  void convertsToAFileButNeverOverAnInput() throws IOException {
    Given given = Given.written(folder, sample.texts());
    Path output = folder.resolve("match.jsonl");
    assertThat(given.run("convert", "--output", output.toString())).isEqualTo(new Run(0, "", ""));
    assertThat(Files.readString(output)).isEqualTo(given.run("convert").out());
    assertThat(given.run("convert", "--output", given.arguments().get(0)).exit()).isEqualTo(2);
    assertThat(Path.of(given.arguments().get(0))).hasContent(sample.texts().get("server.jsonl"));
  }
}
