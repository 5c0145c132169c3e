package gastrace.cli.gate;

import static gastrace.cli.gate.Check.HEALTHY;
import static gastrace.cli.gate.Check.PHANTOM;
import static gastrace.cli.gate.Check.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BudgetTest {
  /** For a key, and Mana before and after. The ack comes 100 ms before the server's value. */
  private static final String CAST_WITH_GAP =
      """
      {'t':%1$d0.0,'frame':%1$d0,'ev':'key.opened','actor':'a','key':%1$d}
      {'t':%1$d0.0,'frame':%1$d0,'ev':'ability.activated','actor':'a','ability':'GA_Cast','key':%1$d}
      {'t':%1$d0.0,'frame':%1$d0,'ev':'effect.applied','actor':'a','handle':%1$d,'origin':'predicted','key':%1$d,'effect':'GE_Cost','policy':'instant','mods':[{'attribute':'Mana','op':'AddBase','magnitude':-10}]}
      {'t':%1$d0.0,'frame':%1$d0,'ev':'attribute','actor':'a','attribute':'Mana','base':%2$d,'current':%3$d}
      {'t':%1$d0.2,'frame':%1$d2,'ev':'key.caught_up','key':%1$d}
      {'t':%1$d0.2,'frame':%1$d2,'ev':'effect.removed','actor':'a','handle':%1$d}
      {'t':%1$d0.2,'frame':%1$d2,'ev':'attribute','actor':'a','attribute':'Mana','base':%2$d,'current':%2$d}
      {'t':%1$d0.3,'frame':%1$d3,'ev':'attribute','actor':'a','attribute':'Mana','base':%3$d,'current':%3$d}
      """;

  @TempDir Path folder;

  private Path budget(String fields) throws IOException {
    return Check.write(folder.resolve("config.json"), "{'budgets':[{" + fields + "}]}");
  }

  @Test
  void aPooledRateIsTakenOverAllMatchesAndFailsNoneOfThem() throws IOException {
    String rate = "'measure':'rejection-rate','max':0.6";
    assertThat(Check.of("--each", HEALTHY, REJECTED, "--config", budget(rate)).exit()).isEqualTo(1);
    Path pooled = budget(rate + ",'pooled':true");
    assertThat(Check.of("--each", HEALTHY, REJECTED, "--config", pooled).exit()).isZero();
    assertThat(Check.of(REJECTED, "--config", pooled).exit()).isEqualTo(1);

    Path again = Check.copy(REJECTED, folder.resolve("again"));
    Check over =
        Check.of("--each", HEALTHY, REJECTED, again, "--config", pooled, "--format", "json");
    assertThat(over.exit()).isEqualTo(1);
    assertThat(over.json("/matches/*/verdict")).containsOnly("pass");
    assertThat(over.json().get("/budgets/0/message")).contains("2 of 3");
  }

  @ParameterizedTest
  @CsvSource({
    "text,all matches: over budget",
    "text,FAIL: 2 matches: 2 pass; together they exceed 1 budget",
    "junit,<failure message=\"2 occurrences",
    "teamcity,testFailed name='budget",
    "sarif,\"ruleId\":\"budget\"",
    "github,::error title=gastrace::all matches: over budget"
  })
  void everyFormatShowsAPooledBudgetThatIsOver(String format, String words) throws IOException {
    Path config =
        budget("'measure':'occurrences','rule':'activation-rejected','max':1,'pooled':true");
    Path again = Check.copy(REJECTED, folder.resolve("again"));
    Check check = Check.of("--each", REJECTED, again, "--config", config, "--format", format);
    assertThat(check.exit()).isEqualTo(1);
    assertThat(check.out()).contains(words);
    assertThat(Check.of("--each", REJECTED, again, "--config", config, "--fail-on", "never").exit())
        .isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "round-trip,0.15,150,0",
    "round-trip,0.149,150,1",
    "catch-up,0.2,200,0",
    "catch-up,0.199,200,1"
  })
  void limitsLatency(String measure, String max, int millis, int exit) throws IOException {
    Path config = budget("'measure':'%s','ability':'GA_*','max':%s".formatted(measure, max));
    Check check = Check.of(HEALTHY, "--config", config, "--format", "json");
    assertThat(check.json().get("/budgets/0/message"))
        .startsWith(millis + " ms in 1 activation of GA_");
    assertThat(check.exit()).isEqualTo(exit);
  }

  @Test
  void aServerAloneShowsNoLatency() throws IOException {
    Path config = budget("'measure':'round-trip','max':0");
    assertThat(
            Check.of(HEALTHY.resolve("server.jsonl"), "--config", config, "--format", "json")
                .json("/budgets/*/state"))
        .containsExactly("unmeasured");
  }

  @Test
  void countsEveryFlicker() throws IOException {
    Path config =
        budget("'measure':'occurrences','rule':'attribute-flicker','attribute':'Mana','max':2");
    StringBuilder capture =
        new StringBuilder(
            """
            {'ev':'header','format':'gastrace','version':1,'stream':'client','side':'client','engine':'5.5.4','records':['keys','effects','attributes']}
            {'t':0,'frame':1,'ev':'attribute','actor':'a','attribute':'Mana','base':100,'current':100,'cause':'initial'}
            """);
    for (int key = 1; key <= 4; key++) {
      capture.append(CAST_WITH_GAP.formatted(key, 110 - 10 * key, 100 - 10 * key));
    }
    Path client = Check.write(folder.resolve("client.jsonl"), capture.toString());
    Check check = Check.of(client, "--config", config, "--format", "json");
    assertThat(check.out()).contains("Mana flickered 4 times");
    assertThat(check.json("/budgets/*/message")).containsExactly("4 occurrences; the budget is 2");
    assertThat(check.exit()).isEqualTo(1);
  }

  @Test
  void aValueInTheWrongUnitIsRefused() throws IOException {
    Check.of(PHANTOM, "--config", budget("'measure':'round-trip','max':250"))
        .assertRefused("config.json:1", "in seconds");
    Check.of(PHANTOM, "--config", budget("'measure':'catch-up','max':1,'percentile':0.95"))
        .assertRefused("from 1 to 100");
    Check.of(PHANTOM, "--config", budget("'measure':'occurrences','max':1,'pooled':'yes'"))
        .assertRefused("true or false");
  }
}
