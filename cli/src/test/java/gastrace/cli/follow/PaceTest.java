package gastrace.cli.follow;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.input.Sample;
import gastrace.rules.engine.Severity;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What following finds, however the lines are spread over wall time. */
class PaceTest {
  private static List<String> differences(String delayed, DoubleUnaryOperator delay) {
    List<String> differences = new ArrayList<>();
    for (Sample sample : Sample.all()) {
      Playback playback = new Playback(sample, delayed, delay);
      differences.addAll(sample.differences(Playback.identities(playback.findings)));
      differences.addAll(playback.plan.mismatches());
    }
    return differences;
  }

  @Test
  void atThePaceOfPlayItFindsWhatACheckDoes() {
    assertThat(differences("", wall -> wall)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"server", "client"})
  void aWriterMayFlushOnlyNowAndThen(String side) {
    assertThat(differences(side, wall -> Math.ceil(wall / 2) * 2)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"cue-key-lost/logs", "cue-key-lost/capture", "child-outlives-parent/logs"})
  void findingsComeBeforeTheInputsEnd(String name) {
    Sample sample = Sample.ofCase(name);
    assertThat(Playback.identities(new Playback(sample, "", wall -> wall).early))
        .isNotEmpty()
        .isEqualTo(sample.clean().findings());
  }

  @Test
  void aLongBacklogIsReadAsACheckReadsIt() {
    Sample sample = Sample.generated(Sample.faulty(51).withClients(1).withSeconds(600), Form.LOGS);
    Playback playback = new Playback(sample, "", wall -> 0);
    assertThat(sample.differences(Playback.identities(playback.findings))).isEmpty();
  }

  @Test
  void aSilentServerIsLeftBehind() {
    Playback playback =
        new Playback(
            Sample.ofCase("child-outlives-parent/capture"),
            "server",
            wall -> wall < 3 ? wall : Double.POSITIVE_INFINITY);
    assertThat(playback.early).anyMatch(finding -> finding.rule().equals("orphaned-key"));
    assertThat(playback.plan.notices())
        .singleElement()
        .asString()
        .contains("server.jsonl stopped growing");
  }

  @ParameterizedTest
  @CsvSource({
    "LOGS,server",
    "LOGS,client-1",
    "CAPTURE,server",
    "CAPTURE,client-1",
    "RECORDER,server",
    "RECORDER,client-1"
  })
  void silenceIsNotEvidence(Form form, String side) {
    List<String> alarms = new ArrayList<>();
    for (int seed = 40; seed < (Sample.THOROUGH ? 50 : 41); seed++) {
      Sample healthy = Sample.generated(Scenario.of(seed).withSeconds(30), form);
      double from = seed % 10 * 1.3 + 3;
      for (double until : new double[] {from + 12, Double.POSITIVE_INFINITY}) {
        Playback playback =
            new Playback(healthy, side, wall -> wall > from ? Math.max(wall, until) : wall);
        assertThat(playback.plan.mismatches()).isEmpty();
        playback.findings.stream()
            .filter(
                finding ->
                    finding.severity() != Severity.NOTE
                        && !finding.rule().equals("activation-rejected"))
            .filter(
                finding ->
                    !healthy.clean().findings().containsAll(Playback.identities(List.of(finding))))
            .forEach(
                finding ->
                    alarms.add(
                        healthy.name()
                            + " "
                            + until
                            + " "
                            + finding.time()
                            + " "
                            + finding.client()
                            + Playback.identities(List.of(finding))));
      }
    }
    assertThat(alarms).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(
      value = Form.class,
      names = {"LOGS", "CAPTURE"})
  void aLagSpikeIsWaitedOut(Form form) {
    Scenario stalling = Scenario.of(3).withSeconds(60).adding(Extra.LAG_SPIKES);
    Sample sample = Sample.generated(stalling, form);
    Playback playback = new Playback(sample, "", wall -> wall);
    assertThat(sample.differences(Playback.identities(playback.findings))).isEmpty();
  }
}
