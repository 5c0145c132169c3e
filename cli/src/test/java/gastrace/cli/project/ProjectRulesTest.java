package gastrace.cli.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectRulesTest {
  private static final Path CAPTURE = Path.of("../testdata/cases/healthy-accepted/capture");
  private static final Path LOGS = CAPTURE.resolveSibling("logs");
  private static final String SPENT =
      "{'name':'r','never':'attribute=Stamina current<100','message':'Stamina was spent'}";
  private static final String SHOT =
      "{'name':'r','each':'side=server ev=ability.accepted ability=GA_Fire','expect':['side=server ev=effect.applied effect=GE_Damage','ev=cue.sent cue=Miss'],'within':0.5,'same':['client']}";

  @TempDir Path folder;

  private Path config(String rules, String more) throws IOException {
    return Files.writeString(
        folder.resolve("config.json"),
        ("{'rules':[\n" + rules + "]" + more + "}").replace('\'', '"'));
  }

  private Ran check(Path input, String rule, Object... more) throws IOException {
    return Ran.of(
        Stream.concat(Stream.of("check", input, "--config", config(rule, "")), Stream.of(more))
            .toArray());
  }

  /** A server's capture from items such as {@code 1.2 damage a}: a time, an event and a player. */
  private Path server(String script) throws IOException {
    StringBuilder text =
        new StringBuilder(
            """
            {'ev':'header','format':'gastrace','version':1,'stream':'server','side':'server','engine':'5.5.4','records':['keys','effects','cues']}
            {'t':0,'ev':'actor','actor':'a','owner':'a'}
            {'t':0,'ev':'actor','actor':'b','owner':'b'}
            """);
    int key = 0;
    for (String item : script.split("; ", -1)) {
      String[] words = item.split(" ", -1);
      String event =
          switch (words[1]) {
            case "fire" -> "'ability.accepted','ability':'GA_Fire','key':" + ++key;
            case "damage" ->
                "'effect.applied','effect':'GE_Damage','origin':'authority','policy':'instant'";
            case "miss" -> "'cue.sent','cue':'Miss','event':'Executed'";
            case "hitch" -> "'hitch','duration':3";
            case "dropped" -> "'dropped','count':2";
            default -> "'end'";
          };
      text.append(
          "{'t':"
              + words[0]
              + ",'ev':"
              + event
              + (words.length > 2 ? ",'actor':'" + words[2] + "'" : "")
              + "}\n");
    }
    return Files.writeString(folder.resolve("server.jsonl"), text.toString().replace('\'', '"'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 fire a; 1.5 damage a; 9 end                       | 0 |
          1 fire a; 1.2 miss a; 9 end                         | 0 |
          1 damage a; 1 fire a; 9 end                         | 0 |
          0.97 damage a; 1 fire a; 9 end                      | 1 | was not followed by
          1 fire a; 1.51 damage a; 9 end                      | 1 | was not followed by
          1 fire a; 1 fire b; 1.2 damage b; 9 end             | 1 | server.jsonl:4
          1 fire a; 4.1 hitch; 4.2 damage a; 9 end            | 0 |
          1 fire a; 4.1 hitch; 4.8 damage a; 9 end            | 1 | was not followed by
          1 fire a; 1 miss a; 3 fire a; 3.2 end               | 0 | cut 1 wait short
          1 fire a; 1 miss a; 3 fire a; 3.2 dropped; 9 end    | 0 | cut 1 wait short
          1 fire a; 3 miss b; 3.2 dropped; 9 end              | 1 | was not followed by
          1 miss a; 9 end                                     | 3 | never occurred
          """)
  void waitsForWhatShouldFollow(String script, int exit, String said) throws IOException {
    Ran check = check(server(script), SHOT, "--select", "project:r");
    assertThat(check.exit()).as(check.said()).isEqualTo(exit);
    assertThat(check.said()).contains(said == null ? "" : said);
  }

  @Test
  void aRuleThatWasNeverExercisedIsNamedAndFailsOnlyIfRequired() throws IOException {
    Ran check = check(CAPTURE, SHOT);
    assertThat(check.exit()).isZero();
    assertThat(check.said()).contains("project:r had nothing to check");
    assertThat(check(CAPTURE, SHOT, "--require", "project:*").exit()).isEqualTo(3);
    assertThat(check(CAPTURE, SPENT.replace("=Stamina", "=Stamna")).said())
        .contains("no value of the attribute");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ev=tag tag=Dead",
        "tag=Dead count>0",
        "attribute=Stamina base<0",
        "ev=cue.sent cue=X",
        "ev=attribute actor=Boss",
        "ev=ability.committed ability=X"
      })
  void whatALogCannotShowIsInconclusive(String filters) throws IOException {
    String rule = "{'name':'r','never':'" + filters + "'}";
    Ran logs = check(LOGS, rule);
    assertThat(logs.exit()).isEqualTo(3);
    assertThat(logs.said()).contains("project:r", "use a capture");
    assertThat(check(LOGS, rule, "--ignore", "project:r").exit()).isZero();
    assertThat(check(CAPTURE, rule).exit()).isZero();
    assertThat(Ran.of("query", LOGS, "--expect-none", "-c", "events " + filters).exit())
        .isEqualTo(3);
    assertThat(Ran.of("query", CAPTURE, "--expect-none", "-c", "events " + filters).exit())
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"side=server", "stream=sever", "client=nobody"})
  void aMissingStreamIsInconclusive(String where) throws IOException {
    Path input = where.startsWith("side") ? CAPTURE.resolve("client.jsonl") : CAPTURE;
    assertThat(check(input, "{'name':'r','never':'ev=ability.rejected " + where + "'}").exit())
        .isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'never':'atribute=Ammo'                                     | Did you mean attribute?
          'never':'ev=ability.rejectd'                                | Did you mean ability.rejected?
          'never':'ev=tag side=sever'                                 | Did you mean server?
          'never':'ev=cue.played tag=X'                               | empty except in tag, event.fired
          'never':'ev=cue.sent side=client'                           | no event can match
          'never':'current<zero'                                      | holds numbers
          'never':'current < 0'                                       | filters without spaces
          'never':'time>12:30:00'                                     | in seconds
          'never':'events'                                            | at least one filter
          'never':'ev=tag','within':1                                 | goes with
          'each':'ev=tag','within':1                                  | expect
          'each':'ev=tag','expect':'ev=tag','within':1,'same':'clent' | Did you mean client?
          'never':'ev=tag'},{'name':'r','never':'ev=tag'              | already a rule
          """)
  void aMistakeIsAnErrorWithItsLine(String fields, String said) throws IOException {
    Ran check = check(CAPTURE, "{'name':'r'," + fields + "}");
    assertThat(check.exit()).isEqualTo(2);
    assertThat(check.said()).contains("config.json:2", said);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"text", "json", "jsonl", "csv", "junit", "sarif", "github", "teamcity", "html"})
  void everyFormatHasTheFinding(String format) throws IOException {
    Ran check = check(LOGS, SPENT, "--format", format);
    assertThat(check.exit()).isEqualTo(1);
    if (!format.equals("html")) {
      assertThat(check.out().replace("%3A", ":")).contains("project:r", "Stamina was spent");
    }
  }

  @Test
  void theGateTreatsItAsAnyRule() throws IOException {
    Path baseline = folder.resolve("baseline.json");
    assertThat(check(CAPTURE, SPENT, "--write-baseline", baseline).exit()).isZero();
    assertThat(Files.readString(baseline))
        .contains("\"rule\":\"project:r\",\"subject\":\"Stamina\",\"cause\":\"violated\"");
    assertThat(check(CAPTURE, SPENT, "--baseline", baseline).exit()).isZero();
    assertThat(check(CAPTURE, "", "--baseline", baseline).exit()).isZero();
    assertThat(check(CAPTURE, SPENT, "--each", LOGS).exit()).isEqualTo(1);
    String lowered = ",'severity':{'project:r':'note'}";
    Map.of(
            lowered,
            0,
            ",'exemptions':[{'rule':'project:r','attribute':'Stam*','reason':'x'}]",
            0,
            ",'exemptions':[{'rule':'project:r','attribute':'Mana','reason':'x'}]",
            1,
            lowered + ",'budgets':[{'measure':'occurrences','rule':'project:r','max':0}]",
            1)
        .forEach((more, exit) -> assertThat(exitWith(more)).as(more).isEqualTo(exit));
  }

  private int exitWith(String more) {
    try {
      return Ran.of("check", CAPTURE, "--config", config(SPENT, more)).exit();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void explainFindingsAndFollowKnowIt() throws IOException {
    Path config = config(SHOT, "");
    Path server = server("1 fire a; 9 end");
    assertThat(Ran.of("explain", "--config", config).out()).contains("project:r");
    assertThat(Ran.of("explain", "project:r", "--config", config).out())
        .contains("config.json:2", "events ev=cue.sent cue=Miss");
    assertThat(Ran.of("query", server, "--config", config, "-c", "findings").out())
        .contains("project:r", "violated");
    try (InputStream in = Files.newInputStream(server)) {
      Ran followed = Ran.fed(in, "check", "--follow", "--config", config, "--format", "jsonl");
      assertThat(followed.exit()).isEqualTo(1);
      assertThat(followed.out().lines()).singleElement().asString().contains("project:r");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "capture, keys verdict=rejected, 0",
    "capture, keys verdict=accepted, 1",
    "capture, events ev=attribute --by attribute, 1",
    "capture, diff, 0",
    "capture, findings, 0",
    "capture, summary, 2",
    "capture, events ev=atribute, 2",
    "logs, keys verdict=rejected, 0",
    "logs, events attribute=Stamina current<0, 0",
    "logs, tags count>0, 3",
    "logs, diff, 3",
    "logs, tag Status.Stunned, 3",
    "capture, tag Status.Misspelt, 2",
    "logs, grep LogAbilitySystem, 1",
    "logs, grep Assertion, 0",
    "logs/server.log, events ev=cue.played cue=X, 3",
    "../healthy-editor/logs, events side=client ev=cue.played cue=X, 3",
    "logs, findings rule=tag-divergence, 3",
    "capture/client.jsonl, predictions server=nothing, 3"
  })
  void expectNoneGivesTheExitCodesOfCheck(String input, String command, int exit) {
    Ran query = Ran.of("query", CAPTURE.resolveSibling(input), "--expect-none", "-c", command);
    assertThat(query.exit()).as(query.said()).isEqualTo(exit);
  }

  @Test
  void anEmptyInputProvesNothing() {
    assertThat(Ran.of("query", "-", "--expect-none", "-c", "events ev=ability.rejected").exit())
        .isEqualTo(3);
  }
}
