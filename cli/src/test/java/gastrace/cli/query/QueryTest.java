package gastrace.cli.query;

import static gastrace.cli.query.Asked.DEMO;
import static gastrace.cli.query.Asked.query;
import static gastrace.cli.query.Asked.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryTest {
  private static final String LOGS = "../testdata/demo-logs";

  @TempDir Path folder;

  private Path capture(String name, String events) throws IOException {
    String header =
        "{'ev':'header','format':'gastrace','version':1,'stream':'"
            + name
            + "','side':'client','engine':'5.5','records':['keys','effects']}\n";
    return Files.writeString(folder.resolve(name + ".jsonl"), (header + events).replace('\'', '"'));
  }

  @Test
  void keysAndAttrsLeadWithTheirFixedColumns() {
    assertThat(query(DEMO, "keys --format csv").out())
        .startsWith("client,key,parent,actor,ability,verdict,reason,catch_up,session,time,")
        .contains("\nclient-1,4,3,BP_Hero_C_0,GA_Riposte,accepted,,direct,1,2.733,");
    assertThat(query(DEMO, "attrs --at 0.5 --format csv").out())
        .startsWith("stream,actor,attribute,base,rebuilt,observed,modifiers,")
        .contains(
            "\nclient-1,BP_Hero_C_0,Stamina,100,80,80,1,",
            "\nserver,BP_Hero_C_0,Stamina,100,100,100,0,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          keys --by verdict                                                | accepted,5 rejected,2
          keys ability=ga_d*,*slam time>1 --sort -key --columns key        | 7 2
          keys verdict!=accepted reason~stun --limit 1 --columns key       | 3
          events ev=ability.rejected side=server --columns key,reason      | 3,Status.Stunned 6,Status.Stunned
          around 1.5 --within 10ms ev=cue.* --columns subject              | GameplayCue.Slam
          predictions acked=true server!=applied --columns key,server      | 2,applied-without-key 3,rejected 5,blocked
          flickers AttackPower --columns size,lasted_ms                    | 10,133
          cooldowns key=1 --columns client_ms,server_ms,extra_ms           | 2133,2000,133
          ends GA_Slam --columns ended_first,gap_ms                        | client,67
          cues Stunned stream=client-1 --columns added,removed,on          | 2,2,false
          cue slam stream=client-1 event=Executed --columns route          | predicted? multicast?
          tags Cooldown.Dash --at 0.55 --columns stream,count,key          | client-1,1,1
          effects --at 1 --columns stream,origin                           | server,authority client-1,replicated
          stats ability=GA_Lunge --columns rejected_pct,p50_ms             | 100,133
          """)
  void answersFromTheDemo(String command, String expected) {
    assertThat(String.join(" ", rows(DEMO, command))).isEqualTo(expected);
  }

  @Test
  void showsTheArithmeticAndWhatAnUnansweredKeyLeft() throws IOException {
    Path file =
        capture(
            "a",
            """
            {'ev':'attribute','t':0,'actor':'h','attribute':'Speed','base':100,'current':100}
            {'ev':'key.opened','t':1,'actor':'h','key':5}
            {'ev':'effect.applied','t':1,'actor':'h','key':5,'effect':'GE_A','origin':'predicted','policy':'infinite','handle':1,'mods':[{'attribute':'Speed','op':'AddBase','magnitude':20},{'attribute':'Speed','op':'MultiplyAdditive','magnitude':1.5}]}
            {'ev':'end','t':30}
            """);
    assertThat(query(file, "attr Speed --at 2").out()).contains("(100 + 20) * 1.5 = 180", "GE_A");
    assertThat(rows(file, "unsettled"))
        .singleElement()
        .asString()
        .startsWith("a,5,,,unresolved,\"GE_A (Speed AddBase 20,");
    assertThat(rows(file, "predictions --columns key,server")).containsExactly("5,");
  }

  @Test
  void aCaughtUpKeyIsUnsettledOnlyIfItsEffectHadTimeToGo() throws IOException {
    String events =
        """
        {'ev':'key.opened','t':1,'actor':'h','key':5}
        {'ev':'effect.applied','t':1,'actor':'h','key':5,'effect':'GE_A','origin':'predicted','policy':'infinite','handle':1}
        {'ev':'key.caught_up','t':1.2,'key':5}
        {'ev':'end','t':%s}
        """;
    assertThat(rows(capture("cut", events.formatted(1.2)), "unsettled")).isEmpty();
    assertThat(
            rows(
                capture("whole", events.formatted(9)),
                "unsettled --columns key,state,still_applied"))
        .containsExactly("5,caught-up,GE_A");
  }

  @Test
  void anEndWithoutAKeyBelongsToTheOnlyRunOfItsAbility() throws IOException {
    Path file =
        capture(
            "a",
            """
            {'ev':'ability.activated','t':1,'actor':'h','key':5,'ability':'GA_A'}
            {'ev':'ability.ended','t':2,'actor':'h','ability':'GA_A','cancelled':true}
            """);
    assertThat(rows(file, "ends --columns key,ended_first,cancelled"))
        .containsExactly("5,client-only,client");
  }

  @Test
  void anAmbiguousKeyOrNameListsTheCandidates() throws IOException {
    capture("a", "{'ev':'key.opened','t':1,'actor':'h','key':12}\n");
    capture("b", "{'ev':'key.opened','t':1,'actor':'g','key':12}\n");
    assertThat(query(folder, "key 12").err()).contains("key 12 client=a", "key 12 client=b");
    assertThat(query(folder, "key 12 client=b").out()).startsWith("Key 12 of b, g");
    assertThat(query(DEMO, "cue GameplayCue.S").err())
        .contains("GameplayCue.Slam, GameplayCue.Stunned");
  }

  @Test
  void aLogGivesAWallClockButNoMagnitudesAndNoCommandLine() {
    assertThat(rows(LOGS, "keys time>23:59:25 --columns key")).containsExactly("6", "7");
    assertThat(rows(LOGS, "keys time<00:00:05")).hasSize(7);
    assertThat(rows(LOGS, "attrs rebuilt=")).isNotEmpty().isEqualTo(rows(LOGS, "attrs"));
    assertThat(query(LOGS, "diff").out()).contains("nothing was compared");
    assertThat(query(LOGS, "source server.log:4").out())
        .contains("Engine Version", "Command Line")
        .doesNotContain("LogCmds");
  }

  @Test
  void textFromATraceStaysText() throws IOException {
    Path file =
        capture(
            "a",
            """
            {'ev':'tag','t':1,'actor':'=1+2','tag':'火\\u001b[2J','count':-1}
            {'ev':'tag','t':2,'actor':'h','tag':'x','count':2}
            """);
    assertThat(rows(file, "tags count<0 --columns actor,tag,count"))
        .containsExactly("'=1+2,火\\u001b[2J,-1");
    assertThat(query(file, "tags count<0 --columns actor,tag --format json").out())
        .isEqualTo("[{\"actor\":\"=1+2\",\"tag\":\"火\\u001b[2J\"}]\n");
    assertThat(query(file, "tags --columns tag,count").out().lines())
        .containsExactly("tag          count", "x                2", "火\\u001b[2J     -1");
  }

  @Test
  void exportWritesTablesAndSparesTheInput() throws IOException {
    assertThat(query(DEMO, "export \"" + folder + "\"").exitCode()).isZero();
    assertThat(Files.readAllLines(folder.resolve("keys.csv"))).hasSize(8);
    Path input = Files.move(capture("a", "{'ev':'end','t':1}\n"), folder.resolve("a.json"));
    String before = Files.readString(input);
    assertThat(query(input, "export \"" + input + "\" keys").err()).contains("will not replace");
    assertThat(input).hasContent(before);
  }

  @Test
  void aScriptGoesOnAfterATypoAndExitsWith2() {
    Asked asked = Asked.run("# a comment\nkyes\nkeys abilty=x\nkey 1\nquit\nkey 2\n", "repl", DEMO);
    assertThat(asked.exitCode()).isEqualTo(2);
    assertThat(asked.err()).contains("line 2", "Did you mean keys?", "Did you mean ability?");
    assertThat(asked.out()).contains("Key 1 of").doesNotContain("Key 2 of");
  }

  @Test
  void diffComparesAnActorThatNoPlayerOwns() throws IOException {
    String events =
        """
        {'ev':'header','format':'gastrace','version':1,'stream':'SIDE','side':'SIDE','engine':'5.5'}
        {'ev':'attribute','t':0,'actor':'bot','attribute':'Health','base':VALUE,'current':VALUE}
        {'ev':'key.opened','t':1,'actor':'h','key':1}
        {'ev':'ability.activated','t':1,'actor':'h','ability':'GA_A','key':1}
        {'ev':'ability.accepted','t':1.1,'actor':'h','ability':'GA_A','key':1}
        {'ev':'end','t':30}
        """
            .replace('\'', '"');
    Files.writeString(
        folder.resolve("c.jsonl"), events.replace("SIDE", "client").replace("VALUE", "5"));
    Files.writeString(
        folder.resolve("s.jsonl"), events.replace("SIDE", "server").replace("VALUE", "9"));
    assertThat(rows(folder, "diff --columns actor,on_client,on_server")).containsExactly("bot,5,9");
  }
}
