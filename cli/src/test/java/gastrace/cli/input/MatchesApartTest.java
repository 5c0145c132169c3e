package gastrace.cli.input;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Network;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which logs belong together, whatever their clocks and sessions. */
class MatchesApartTest {
  @TempDir Path folder;

  private static String text(String sample, String file) {
    return Sample.ofCase(sample).texts().get(file);
  }

  @ParameterizedTest
  @CsvSource({"logs,log", "capture,jsonl"})
  void namesAClientAndAServerOfDifferentMatches(String form, String extension) {
    Given given =
        Given.written(
            folder,
            Map.of(
                "a", text("healthy-shooter/" + form, "client-1." + extension),
                "b", text("healthy-two-clients/" + form, "server." + extension)));
    for (Run run :
        List.of(given.check(), given.pipe().run("check", "--follow", "--format", "jsonl"))) {
      assertThat(run.exit()).isEqualTo(3);
      assertThat(run.err()).contains("different matches");
      assertThat(run.findings()).allMatch(finding -> finding.startsWith("activation-rejected"));
    }
    assertThat(given.check().err()).contains(folder.resolve("a") + " and " + folder.resolve("b"));
  }

  @Test
  void namesTwoServersInOnePipeByTheirLines() {
    String server = text("healthy-accepted/capture", "server.jsonl");
    Run run = Given.piped(server + server.replace("GA_Dash", "GA_Roll")).check();
    assertThat(run.exit()).isEqualTo(3);
    assertThat(run.err()).contains("-:1, -:" + (server.lines().count() + 1) + ": 2 servers");
  }

  @Test
  void pairsLogsThatWereConvertedOneByOne() {
    Sample sample = Sample.ofCase("cue-key-lost/logs");
    Map<String, String> converted = sample.each(log -> Given.piped(log).run("convert").out());
    assertThat(sample.differences(Given.written(folder, converted).check())).isEmpty();
    assertThat(sample.differences(Given.piped(Rewrites.joined(converted, false)).check()))
        .isEmpty();
  }

  private List<String> withClientClock(Sample sample, LongUnaryOperator sinceStart) {
    Map<String, String> texts =
        sample.each(
            log -> {
              long start = Rewrites.start(log);
              return log.contains("listening on")
                  ? log
                  : Rewrites.retimed(log, millis -> start + sinceStart.applyAsLong(millis - start));
            });
    return sample.differences(Given.written(folder, texts).check());
  }

  @Test
  void followsClocksThatDriftOrAreSet() {
    Sample sample =
        Sample.generated(Sample.faulty(21).withSeconds(90).withNetwork(Network.LAN), Form.LOGS);
    assertThat(sample.clean().exit()).isEqualTo(1);
    assertThat(withClientClock(sample, millis -> millis + millis / 1000)).as("fast").isEmpty();
    assertThat(withClientClock(sample, millis -> millis - millis / 1000)).as("slow").isEmpty();
    assertThat(withClientClock(sample, millis -> millis + 9 * 3_600_000)).as("zone").isEmpty();
    assertThat(withClientClock(sample, millis -> millis - (millis > 20_000 ? 3_600_000 : 0)))
        .as("autumn")
        .isEmpty();
    assertThat(withClientClock(sample, millis -> millis + (millis > 20_000 ? 3_600_000 : 0)))
        .as("spring")
        .isEmpty();
  }

  private static String timed(String log) {
    return log.substring(log.indexOf("\n[") + 1);
  }

  private static String later(String log, int seconds) {
    return Rewrites.retimed(log, millis -> millis + seconds * 1000L);
  }

  @Test
  void pairsAClientThatJoinsLateWithItsOwnKeys() {
    Sample first = Sample.ofCase("healthy-two-clients/logs");
    Sample late = Sample.ofCase("cue-key-lost/logs");
    String server =
        first.texts().get("server.log") + later(timed(late.texts().get("server.log")), 600);
    Run run = Given.piped(server + late.texts().get("client.log")).check();
    assertThat(late.differences(run))
        .allMatch(other -> other.contains("extra activation-rejected"));
  }

  private static String session(String log, int number) {
    String play = later(timed(log), 300 * number);
    String last = play.substring(play.lastIndexOf("\n[") + 1).substring(0, 30);
    return (play.contains("Creating play world")
            ? ""
            : play.substring(0, 30)
                + "LogPlayLevel: Creating play world package: /Game/UEDPIE_0_Arena\n")
        + play
        + last
        + "LogPlayLevel: Display: Shutting down PIE online subsystems\n";
  }

  private static String editorLog(List<String> logs) {
    StringBuilder editor =
        new StringBuilder(logs.get(0).substring(0, logs.get(0).indexOf("\n[") + 1));
    for (int i = 0; i < logs.size(); i++) {
      editor.append(session(logs.get(i), i));
    }
    return editor.toString();
  }

  private static void assertSessions(Given given, List<Sample> samples) {
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      for (String finding : samples.get(i).clean().seriousFindings()) {
        expected.add(finding.replaceFirst("1$", String.valueOf(i + 1)));
      }
    }
    for (Given form : List.of(given, Given.piped(given.run("convert").out()))) {
      Run run = form.check();
      assertThat(run.seriousFindings()).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
      assertThat(run.err()).doesNotContain("different matches", "alone");
    }
  }

  @Test
  void keepsAnEditorsPlaySessionsApart() {
    List<Sample> samples =
        Stream.of(31, 32)
            .map(seed -> Sample.generated(Sample.faulty(seed), Form.EDITOR_LOG))
            .toList();
    Given given =
        Given.piped(
            editorLog(samples.stream().map(sample -> sample.texts().get("editor.log")).toList()));
    assertSessions(given, samples);
    assertThat(given.run("check", "--follow", "--format", "jsonl").findings())
        .isEqualTo(given.check().findings());
  }

  @ParameterizedTest
  @CsvSource({"server.log,client.log", "client.log,server.log"})
  void pairsEachPlaySessionWithItsSeparateProcess(String inEditor, String separate) {
    List<Sample> samples =
        Stream.of("child-outlives-parent/logs", "cue-key-lost/logs", "server-blocks/logs")
            .map(Sample::ofCase)
            .toList();
    Map<String, String> texts = new HashMap<>();
    texts.put(
        "Game.log",
        editorLog(samples.stream().map(sample -> sample.texts().get(inEditor)).toList()));
    samples.forEach(
        sample -> texts.put("Game_" + (9 - texts.size()) + ".log", sample.texts().get(separate)));
    assertSessions(Given.written(folder, texts), samples);
  }

  @Test
  void saysWhyItSplitALogThatHasNoHeaders() {
    Sample sample = Sample.ofCase("cue-key-lost/logs");
    Run run = Given.piped(Rewrites.joined(sample.each(Rewrites::withoutHeader), false)).check();
    assertThat(run.err())
        .contains(
            "from line 28 it was read as another process's log, because the client's lines begin");
  }
}
