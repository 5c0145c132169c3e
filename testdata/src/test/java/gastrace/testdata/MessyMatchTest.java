package gastrace.testdata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.GameStyle;
import gastrace.testdata.scenario.Scenario;
import gastrace.testdata.scenario.Symptom;
import gastrace.testdata.scenario.Truth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The files and the truth of matches that do not run smoothly. */
class MessyMatchTest {
  private static final Scenario HEALTHY = Scenario.of(8).withSeconds(100);

  @TempDir Path folder;

  private Outcome play(Scenario scenario, Form form) throws IOException {
    return Simulation.run(scenario, form, folder);
  }

  private String text(String file) throws IOException {
    return Files.readString(folder.resolve(file));
  }

  /** AssertJ's own takes minutes on a long text. */
  private void assertInOrder(String file, String... parts) throws IOException {
    String text = text(file);
    int at = 0;
    for (String part : parts) {
      at = text.indexOf(part, at);
      assertThat(at).as("%s in %s", part, file).isNotNegative();
    }
  }

  @Test
  void everyFormShowsTheSameMatchAndASeedGivesTheSameBytes() throws IOException {
    Scenario messy = HEALTHY.withExtras(Extra.messy()).withFaults(Fault.all());
    Outcome logged = play(messy, Form.LOGS);
    Outcome again = Simulation.run(messy, Form.LOGS, folder.resolve("again"));

    assertThat(play(messy, Form.RECORDER).truths())
        .isEqualTo(logged.truths())
        .anyMatch(truth -> !truth.optional());
    for (int i = 0; i < logged.files().size(); i++) {
      assertThat(Files.mismatch(logged.files().get(i), again.files().get(i))).isEqualTo(-1);
    }
  }

  /** Not even as optional, or a false alarm about a stall would go uncounted. */
  @ParameterizedTest
  @EnumSource(
      names = {
        "CLIENT_HITCHES",
        "DISCONNECTS",
        "LATE_JOINS",
        "TRAVEL",
        "RELEVANCY",
        "REGENERATION",
        "DESTROYED_TARGETS",
        "UNKEYED_EFFECTS"
      })
  void waitingIsNoWrongStateAndAHealthyMatchRequiresNothing(Extra extra) throws IOException {
    assertThat(play(HEALTHY.adding(extra), Form.CAPTURE).truths())
        .isNotEmpty()
        .allMatch(truth -> truth.optional() || truth.symptom().isNote())
        .extracting(Truth::symptom)
        .doesNotContain(Symptom.ORPHANED_KEY, Symptom.PHANTOM_ATTRIBUTE, Symptom.TAG_DIVERGENCE);
  }

  @Test
  void aStallHidesNoFaultThatOutlastsIt() throws IOException {
    Scenario faulty =
        HEALTHY
            .withClients(1)
            .withFaults(Fault.SERVER_BLOCKS)
            .adding(Extra.CLIENT_HITCHES, Extra.LAG_SPIKES);

    assertThat(play(faulty, Form.CAPTURE).truths())
        .filteredOn(truth -> truth.subject().equals("GE_Focus") && truth.symptom().isCore())
        .hasSizeGreaterThan(4)
        .noneMatch(Truth::optional);
  }

  @Test
  void aFaultJustBeforeADisconnectIsNotRequired() throws IOException {
    Scenario faulty =
        HEALTHY
            .withClients(1)
            .withSeconds(400)
            .withFaults(Fault.SERVER_BLOCKS)
            .withFaultsPerMinute(60)
            .adding(Extra.DISCONNECTS);

    assertThat(play(faulty, Form.CAPTURE).truths())
        .filteredOn(truth -> truth.subject().equals("GE_Focus") && truth.symptom().isCore())
        .extracting(Truth::optional)
        .contains(true, false);
  }

  @Test
  void aHitchLeavesAGapInTimeAndNoneInFrames() throws IOException {
    play(HEALTHY.withClients(1).withSeconds(200).adding(Extra.CLIENT_HITCHES), Form.LOGS);
    List<String> log = text("client-1.log").lines().toList();
    int after =
        IntStream.range(0, log.size())
            .filter(i -> log.get(i).contains("Very long time between ticks. DeltaTime: "))
            .findFirst()
            .orElseThrow();

    assertThat(
            Math.floorMod(number(log.get(after), 18, 20) - number(log.get(after - 1), 18, 20), 60))
        .isBetween(5, 12);
    assertThat(
            Math.floorMod(
                number(log.get(after), 26, 29) - number(log.get(after - 1), 26, 29), 1000))
        .isBetween(1, 60);
  }

  private static int number(String line, int from, int to) {
    return Integer.parseInt(line.substring(from, to).strip());
  }

  @Test
  void aTimeoutIsLoggedOnBothSidesAndTheClientComesBack() throws IOException {
    play(HEALTHY.withClients(1).withSeconds(400).adding(Extra.DISCONNECTS), Form.LOGS);

    assertInOrder(
        "client-1.log",
        "FailureType = ConnectionTimeout",
        "UNetConnection::Close: ",
        "LoadMap: /Game/Maps/Menu?closed",
        "Welcomed by server",
        "OnGiveAbility",
        "Server Confirmed");
    assertInOrder(
        "server.log",
        "Connection TIMED OUT",
        "UNetConnection::Close: ",
        "Join succeeded: Player1",
        "Accepted ClientActivation");
  }

  @Test
  void aClientThatComesBackIsANewPlayerInANewCapture() throws IOException {
    play(HEALTHY.withClients(1).withSeconds(200).adding(Extra.DISCONNECTS), Form.CAPTURE);

    assertThat(text("client-1.jsonl"))
        .endsWith("\"ev\":\"end\"}\n")
        .containsOnlyOnce("\"ev\":\"end\"");
    assertThat(text("client-1.2.jsonl")).contains("\"stream\":\"client-1.2\"", "key.caught_up");
    assertInOrder(
        "server.jsonl", "\"client\":\"client-1\"", "actor.gone", "\"client\":\"client-1.2\"");
  }

  @Test
  void aLateJoinerStartsWhenOthersHavePlayed() throws IOException {
    play(HEALTHY.adding(Extra.LATE_JOINS), Form.LOGS);
    String server = text("server.log");

    assertThat(server.indexOf("Join succeeded: Player1"))
        .isGreaterThan(server.indexOf("Accepted ClientActivation"));
    assertInOrder("client-1.log", "Welcomed by server", "Pending( OnActive: 1", "Sent key [1/0]");
  }

  @Test
  void travelStartsNewCapturesAndKeysCountOn() throws IOException {
    Scenario travelling = HEALTHY.withSeconds(120).adding(Extra.TRAVEL);
    play(travelling, Form.RECORDER);
    play(travelling, Form.LOGS);

    assertThat(text("map-2/server.jsonl")).contains("ability.accepted");
    assertThat(text("map-2/client-1.jsonl")).contains("key.opened").doesNotContain("\"key\":1}");
    assertInOrder(
        "server.log",
        "ProcessServerTravel: /Game/Maps/Dock",
        "BeginTearingDown for /Game/Maps/Arena",
        "Join succeeded");
  }

  @Test
  void aPlayerStateStaysWhenItsPawnIsNotRelevant() throws IOException {
    play(
        HEALTHY.withSeconds(10).withClients(1).withStyle(GameStyle.SHOOTER).adding(Extra.RELEVANCY),
        Form.CAPTURE);

    assertInOrder("client-1.jsonl", "\"avatar\":null", "\"avatar\":\"BP_Bot_C_");
    assertThat(text("client-1.jsonl")).doesNotContain("actor.gone");
    assertThat(text("server.jsonl")).doesNotContain("\"avatar\":null");
  }

  @Test
  void aDestroyedTargetTakesItsPredictedEffectsAlongWithNoLine() throws IOException {
    play(HEALTHY.withClients(1).adding(Extra.DESTROYED_TARGETS), Form.LOGS);
    List<String> doomed =
        text("client-1.log")
            .lines()
            .filter(line -> line.contains("Def: Default__GE_Doomed_C"))
            .toList();
    long added = doomed.stream().filter(line -> line.contains("Added: ")).count();

    // A rejected hit is still rolled back.
    assertThat(doomed.stream().filter(line -> line.contains("Removing: ")).count())
        .isLessThan(added / 2);
  }

  @Test
  void theEditorHasNoDisconnects() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> play(HEALTHY.adding(Extra.DISCONNECTS), Form.EDITOR_LOG));
  }
}
