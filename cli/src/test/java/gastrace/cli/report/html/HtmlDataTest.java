package gastrace.cli.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the page is given to draw. */
class HtmlDataTest {
  private static final Path DEMO = Path.of("../testdata/demo");

  @TempDir Path folder;

  @Test
  void aKeyGoesToTheServerAndBack() throws IOException {
    Node key = Written.check(DEMO).match().only("keys", "ability", "GA_Slam");
    Node request = key.only("legs", "kind", "request");
    Node verdict = key.only("legs", "kind", "verdict");
    assertThat(key.text("verdict")).isEqualTo("accepted");
    assertThat(request.number("from"))
        .isEqualTo(key.number("opened"))
        .isLessThan(request.number("to"));
    assertThat(verdict.number("from")).isEqualTo(request.number("to"));
    assertThat(verdict.number("to") - request.number("from")).isCloseTo(0.133, within(0.001));
    assertThat(key.only("legs", "kind", "ack").number("to")).isEqualTo(key.number("resolved"));
  }

  @Test
  void withoutAServerThereAreNoArrowsAndThePageSaysWhatWasNotChecked() throws IOException {
    Written page = Written.check(DEMO.resolve("client-1.jsonl"));
    assertThat(page.match().list("keys")).isNotEmpty().allMatch(key -> key.list("legs").isEmpty());
    Node rule = page.data().only("coverage", "rule", "can-apply-divergence");
    assertThat(rule.text("state")).isNotEqualTo("full");
    assertThat(rule.text("reason")).contains("server");
  }

  @Test
  void aCaptureGivesEachSidesValuesByActor() throws IOException {
    Node match = Written.check(DEMO).match();
    assertThat(attribute(match, "client-1", "net:10", "Health").texts("values"))
        .startsWith("100.0")
        .endsWith("85.0");
    assertThat(attribute(match, "server", "net:10", "Health").texts("values"))
        .containsOnly("100.0");
    assertThat(match.list("streams"))
        .allMatch(stream -> stream.text("showsEveryValue").equals("true"));
  }

  @Test
  void aLogsValuesBelongToNoActor() throws IOException {
    Node match = Written.check("../testdata/demo-logs").match();
    for (Node stream : match.list("streams")) {
      assertThat(stream.text("showsEveryValue")).isEqualTo("false");
      assertThat(stream.list("actors"))
          .extracting(actor -> actor.text("id"))
          .containsExactly("null");
    }
    assertThat(attribute(match, "client-1", "null", "Health").texts("values")).contains("85.0");
  }

  @Test
  void aValueFollowsItsActorsIdAndIsUnknownAcrossLossAndAbsence() throws IOException {
    Files.writeString(
        folder.resolve("server.jsonl"),
        """
        {"ev":"header","format":"gastrace","version":1,"stream":"server","side":"server","records":["attributes"]}
        {"t":1,"ev":"attribute","actor":"early","attribute":"Mana","current":1}
        {"t":2,"ev":"actor","actor":"net:1","was":"early","name":"Mage"}
        {"t":3,"ev":"attribute","actor":"net:1","attribute":"Mana","current":"NaN"}
        {"t":5,"ev":"dropped","count":9}
        {"t":6,"ev":"attribute","actor":"net:1","attribute":"Mana","current":3}
        {"t":7,"ev":"actor.gone","actor":"net:1"}
        """);
    Node match = Written.check(folder).match();
    Node server = match.only("streams", "name", "server");
    Node gap = server.only("gaps", "kind", "lost");
    assertThat(server.list("actors"))
        .extracting(actor -> actor.text("label"))
        .containsExactly("Mage");
    assertThat(attribute(match, "server", "net:1", "Mana").texts("values"))
        .containsExactly("1.0", "NaN", "null", "3.0", "null");
    assertThat(gap.number("to") - gap.number("from")).isCloseTo(3, within(0.001));
  }

  private static Node attribute(Node match, String stream, String actor, String name) {
    return match
        .only("streams", "name", stream)
        .only("actors", "id", actor)
        .only("attributes", "name", name);
  }

  @Test
  void eachOccurrencePointsAtItsOwnClientsKeyInItsOwnMatch() throws Exception {
    for (int seed : List.of(3, 4)) {
      Simulation.run(
          Scenario.of(seed).withClients(3).withSeconds(30).withFaults(Fault.core()),
          Form.CAPTURE,
          Files.createDirectory(folder.resolve("match-" + seed)));
    }
    Node data = Written.check(folder).data();
    Set<String> places = new HashSet<>();
    for (Node finding : data.list("findings")) {
      for (Node occurrence : finding.list("occurrences")) {
        if (occurrence.integer("keyIndex") >= 0) {
          Node match = data.list("matches").get(occurrence.integer("match"));
          Node key = match.list("keys").get(occurrence.integer("keyIndex"));
          Node client = match.list("streams").get(key.integer("client"));
          assertThat(client.text("name")).isEqualTo(occurrence.text("client"));
          assertThat(occurrence.text("ability")).isIn("null", key.text("ability"));
          assertThat(key.number("at")).isCloseTo(occurrence.number("time"), within(5.0));
          places.add(occurrence.text("match") + client.text("name"));
        }
      }
    }
    assertThat(places).hasSize(6);
  }

  @Test
  void baselinedFindingsAreMarkedAndPass() throws IOException {
    Written fresh = Written.check(DEMO);
    assertThat(fresh.exitCode()).isEqualTo(1);
    assertThat(fresh.data().text("verdict")).isEqualTo("fail");
    assertThat(baselined(fresh)).containsOnly("false");

    Path baseline = folder.resolve("baseline");
    Written.check(DEMO, "--write-baseline", baseline);
    Written known = Written.check(DEMO, "--baseline", baseline);
    assertThat(known.exitCode()).isZero();
    assertThat(known.data().text("verdict")).isEqualTo("pass");
    assertThat(baselined(known)).containsOnly("true");
  }

  @Test
  void anInconclusiveRunSaysWhy() throws IOException {
    Written page = Written.check(DEMO.resolve("server.jsonl"));
    assertThat(page.exitCode()).isEqualTo(3);
    assertThat(page.data().texts("objections"))
        .singleElement()
        .asString()
        .startsWith("inconclusive: ");
  }

  private static List<String> baselined(Written page) throws IOException {
    return page.data().list("findings").stream()
        .flatMap(finding -> finding.list("occurrences").stream())
        .map(occurrence -> occurrence.text("baselined"))
        .toList();
  }

  @Test
  void thePlotsGetTheConfigsTolerance() throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("config.json"), "{\"tolerance\":{\"absolute\":0.5,\"relative\":0.25}}");
    assertThat(Written.check(DEMO, "--config", config).data().texts("tolerance"))
        .containsExactly("0.5", "0.25");
  }
}
