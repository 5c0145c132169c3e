package gastrace.cli.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gastrace.cli.input.Run;
import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExtractTest {
  private static final String HEADER =
      "{\"ev\":\"header\",\"side\":\"client\",\"engine\":\"5.5\",\"records\":[\"keys\"]}\n";

  @TempDir Path folder;

  private Path zip() {
    return folder.resolve("bug.zip");
  }

  private Run extract(Path input, String... options) {
    return Run.of(
        Stream.concat(Stream.of("extract", "" + input, "-o", "" + zip()), Stream.of(options))
            .toArray(String[]::new));
  }

  private String redacted(String name, String content) throws IOException {
    Run run = extract(Files.writeString(folder.resolve(name), content), "--redact");
    assertEquals(0, run.exit(), run.err());
    String text = Zip.text(zip());
    assertFalse(text.toLowerCase(Locale.ROOT).contains("secret"), text);
    return text + run.out();
  }

  private static void assertHolds(String text, String... parts) {
    for (String part : parts) {
      assertTrue(text.contains(part), part + " in " + text);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"[2026.03.04-09.08.07:006][ 42]", "[0012.34][ 42]", "[09:08:07:15][ 42]", ""})
  void aLogIsWrittenAnew(String stamp) throws IOException {
    String log =
        """
        Log file open, secret
        @LogInit: Engine Version: 5.5.4-1+++Secret+Main
        @LogInit: Command Line: Secret -token=secret net.MaxRPCPerNetUpdate=7
        @LogNet: Welcomed by server (Level: /Game/Secret) 10.1.2.3
        @LogAbilitySystem: Secret_C_3: Activated [3] /Game/Secret/A.Default__GA_Secret_C. Level: 1. PredictionKey: [7/0].
        @LogAbilitySystem: Secret_C_3: Activated [4] GA_Secret_C_1. Level: 1. PredictionKey: [Secret7].
        @LogAbilitySystem: [Secret_76561198000000001] GameplayCue.Secret.Hit - Secret::Executed
        @LogAbilitySystem: ::CallServerSetReplicatedTargetData 3 [7/0] secret hit [8/7]
        @LogAbilitySystem: Warning: The secret boss failed
        and a secret second line
        @LogSecret: Anything
        @LogGameplayEffects: Default__GE_Secret_CD_C could not apply. Blocked by SecretImmunityComponent_0
        @LogGasTrace: {"ev":"tag","side":"client","t":1,"tag":"Secret.Other","count":1}
        """;
    String text = redacted("Secret.log", log.replace("@", stamp));
    assertHolds(
        text,
        stamp + "LogInit: Engine Version: 5.5.4\n",
        "[[net.MaxRPCPerNetUpdate:7]]",
        stamp + "LogAbilitySystem: Client1_C_3: Activated [3] Default__Ability1_C. Level: 1.",
        "[Actor1] GameplayCue.Client1.Name1 - Executed",
        "Default__Effect1_CD_C could not apply. Blocked by immun\n",
        stamp + "LogGasTrace: {",
        "1 line of other log categories, 3 lines not understood");
    assertFalse(text.contains("10.1.2.3") || text.contains("7656119"));
  }

  @Test
  void aCaptureKeepsOnlyWhatIsKnown() throws IOException {
    String text =
        redacted(
            "secret.jsonl",
            """
            {"ev":"header","side":"client","stream":"secret-pc","player":76561198000000001,"engine":"5.5-secret","map":"Secret","secret":1,"start":"secret","cvars":{"secret":1,"Secret.DepChainBehavior":2,"net.MaxRPCPerNetUpdate":"secret"},"records":["keys","secret"]}
            {"ev":"actor","t":1,"actor":"secret","name":"BP_Secret_C_0","mode":"secret","origin":"secret","inferred":["secret"]}
            {"ev":"effect.applied","t":1,"effect":"GE_Secret","handle":"secret-1","tags":["Cooldown.Secret"],"mods":[{"attribute":"Secrets","op":"AddBase","magnitude":-2.5,"note":{"secret":1},"text":"secret"}]}
            {"ev":"cue.played","t":1,"cue":"GameplayCue.Secret","event":"Executed","params":{"secret":{"at":["secret"]}}}
            {"ev":"ability.rejected","t":1,"key":1,"reason":["Secret.Cost","a secret"],"check":"secret"}
            {"ev":"engine.warning","t":1,"name":"my secret","text":"a secret"}
            {"ev":"engine.warning","t":1,"text":"a secret"}
            {"ev":"secret","t":1}
            {"ev":"effect.removed","t":2,"handle":secret
            """);
    assertHolds(
        text,
        "\"AbilitySystem.PredictionKey.DepChainBehavior\":\"2\"",
        "\"magnitude\":-2.5}",
        "_Cooldown.",
        "_Cost\",",
        "\"gap\":\"unreadable\"",
        "3 lines not understood, and 13 capture fields");
    assertFalse(text.contains("7656119"));
  }

  @Test
  void aRangeKeepsTheHeaderAndTheStateThatStillHolds() throws IOException {
    List<String> events =
        Stream.of(
                "'ev':'actor','t':0,'actor':'a'",
                "'ev':'attribute','t':1,'actor':'a','attribute':'Mana','current':1",
                "'ev':'attribute','t':2,'actor':'a','attribute':'Mana','current':2",
                "'ev':'effect.applied','t':3,'actor':'a','effect':'Gone','handle':1",
                "'ev':'effect.applied','t':3,'actor':'a','effect':'Stays','handle':2",
                "'ev':'effect.removed','t':4,'actor':'a','handle':1",
                "'ev':'tag','t':10,'actor':'a','tag':'In','count':1",
                "'ev':'tag','t':20,'actor':'a','tag':'After','count':1")
            .map(event -> "{" + event.replace('\'', '"') + "}\n")
            .toList();
    Path input = Files.writeString(folder.resolve("a.jsonl"), HEADER + String.join("", events));
    assertHolds(
        extract(input, "--from", "9", "--to", "11").out(), "5 of the 9 lines", "Not redacted");
    assertEquals(
        HEADER + events.get(0) + events.get(2) + events.get(4) + events.get(6),
        Zip.entries(zip()).get("a.jsonl"));
  }

  @Test
  void aRangeOfALogIsItsOwnLines() throws IOException {
    Path match = folder.resolve("match");
    Simulation.run(Scenario.of(1).withClients(1).withSeconds(20), Form.LOGS, match);
    assertEquals(0, extract(match, "--from", "8", "--to", "11").exit());
    assertEquals(Set.of("server.log", "client-1.log"), Zip.entries(zip()).keySet());
    List<String> whole =
        Files.readString(match.resolve("server.log")).replace("\uFEFF", "").lines().toList();
    String part = Zip.entries(zip()).get("server.log");
    assertTrue(whole.containsAll(part.lines().toList()));
    assertTrue(part.lines().count() < whole.size() / 2);
    assertHolds(part, "Engine Version", "Activated");
  }

  @Test
  void aLogThatWasNotUnderstoodDoesNotPassOnceRedacted() throws IOException {
    Path match = folder.resolve("match");
    Simulation.run(Scenario.of(1).withClients(1).withSeconds(5), Form.LOGS, match);
    Path log = match.resolve("client-1.log");
    assertEquals(0, Run.of("check", "" + log).exit());
    Files.writeString(
        log, Files.readString(log) + "LogAbilitySystem: Activated our way\n".repeat(2000));
    assertEquals(3, Run.of("check", "" + log).exit());
    assertEquals(0, extract(log, "--redact").exit());
    assertEquals(3, Run.of("check", "" + zip()).exit());
  }

  @Test
  void filesOfOneNameAndAStatedSideStayApart() throws IOException {
    String array = "[\n{\"ev\": \"tag\", \"t\": 1,\n \"tag\": \"A\", \"count\": 1}\n]";
    Path client =
        Files.writeString(Files.createDirectory(folder.resolve("a")).resolve("G.json"), array);
    Path server =
        Files.writeString(Files.createDirectory(folder.resolve("b")).resolve("G.json"), array);
    Run run =
        Run.of(
            "extract",
            "--client",
            "" + client,
            "--server",
            "" + server,
            "--redact",
            "-o",
            "" + zip());
    assertHolds(
        run.out(), "--server " + zip() + "!/Game1.jsonl", "--client " + zip() + "!/2/Game1.jsonl");
    assertEquals(
        "{\"ev\":\"tag\",\"t\":1,\"tag\":\"Name1\",\"count\":1}\n",
        Zip.entries(zip()).get("2/Game1.jsonl"));
  }

  @Test
  void aSecondRunCarriesTheMapOn() throws IOException {
    String map = "" + folder.resolve("names.json");
    String tag = "{\"ev\":\"tag\",\"t\":1,\"tag\":\"%s\",\"count\":1}\n";
    Path input = folder.resolve("a.jsonl");
    extract(
        Files.writeString(input, HEADER + tag.formatted("Old.Shared")), "--redact", "--map", map);
    Files.delete(zip());
    extract(
        Files.writeString(input, HEADER + tag.formatted("New.Shared")), "--redact", "--map", map);
    assertHolds(Zip.text(zip()), "Name3.Name2");
    assertHolds(Files.readString(Path.of(map)), "\"Name1\" : \"Old\"", "\"Name3\" : \"New\"");

    Files.delete(zip());
    Files.writeString(Path.of(map), "{\"version\":1,\"names\":{\n\"Old\":\"Old\"}}");
    assertHolds(extract(input, "--redact", "--map", map).err(), "names.json:2");
    assertFalse(Files.exists(zip()));
  }

  @Test
  void aFindingThatRedactionLosesWritesNothing() throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("a.log"),
            "LogNet: Welcomed by server\nLogAbilitySystem: Warning: Our own words\n");
    Run run = extract(log, "--finding", "1", "--redact");
    assertEquals(2, run.exit());
    assertHolds(run.err(), "once redacted");
    assertFalse(Files.exists(zip()));
    assertEquals(0, extract(log, "--finding", "1").exit());
  }

  @Test
  void wrongUsageIsNamedAndNoInputIsReplaced() throws IOException {
    Path match = folder.resolve("match");
    Path first = Simulation.demo(Form.EDITOR_LOG, match).files().get(0);
    String before = Files.readString(first);
    assertHolds(Run.of("extract", "" + match, "--redact", "-o", "" + first).err(), "cannot write");
    assertHolds(extract(match, "--redact", "--map", "" + first).err(), "cannot write");
    assertHolds(extract(match, "--redact", "--map", "" + zip()).err(), "cannot write");
    Path config = Files.writeString(folder.resolve("config.json"), "{}");
    assertHolds(
        Run.of("extract", "" + match, "--redact", "--config", "" + config, "-o", "" + config).err(),
        "cannot write");
    assertEquals("{}", Files.readString(config));
    assertHolds(extract(match, "--finding", "999").err(), "there is no finding 999");
    assertHolds(extract(match, "--finding", "1", "--to", "3").err(), "either");
    assertHolds(extract(match, "--finding", "1", "--map", "m").err(), "needs --redact");
    assertHolds(extract(match, "--from", "3", "--to", "2").err(), "is after");
    assertHolds(extract(match, "--from", "9000").err(), "no event");
    assertEquals(before, Files.readString(first));
    assertFalse(Files.exists(zip()));
  }

  @Test
  void aWarningThatLacksItsContextIsStillKnownAndSurvivesRedaction(@TempDir Path own) {
    String log = "../testdata/field-cases/reports/effect-without-definition/excerpt.log";
    String zip = own.resolve("bug.zip").toString();
    assertThat(Run.of("extract", log, "--redact", "-o", zip).out())
        .contains("2 of the 2 lines", "0 lines not understood");
    assertThat(Run.of("check", zip, "--format", "jsonl").findings())
        .isNotEmpty()
        .isEqualTo(Run.of("check", log, "--format", "jsonl").findings());
  }
}
