package gastrace.cli.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WhyTest {
  private static final String TWO_CLIENTS =
      """
      C 2.0 sent 5; set Health 100 85; activated GA_Pact 5
      S 2.1 reject GA_Pact 5 Status.Stunned
      C 2.2 reject GA_Pact 5; ack 5; ended GA_Pact
      D 3.0 sent 40; activated GA_Pact 40
      S 3.15 accept GA_Pact 40
      D 3.3 accept GA_Pact 40; ack 40; ended GA_Pact
      C 12.0 base Health 85 90
      """;

  @TempDir Path folder;

  private static String why(Object input, String rest) {
    Asked asked = Asked.query(input, "why " + rest);
    assertThat(asked.exitCode()).as(asked.err()).isZero();
    return asked.out();
  }

  @Test
  void aValueThatNeverHealsIsInForceFromItsTimeOn() {
    assertThat(why(Asked.DEMO, "health --at 15"))
        .startsWith("Health at 15: 1 finding.")
        .contains(
            "fix: the client set the attribute directly", "does not show this being put right")
        .containsPattern("client-1 .* 85 .* 6 +GA_BloodPact +rejected");
    assertThat(why(Asked.DEMO, "Health --at 4"))
        .startsWith("Nothing was found wrong with Health at 4.")
        .contains("At other times: findings", "6 (phantom-attribute)")
        .doesNotContain("GA_BloodPact");
  }

  @Test
  void everyKindOfNameHasItsFindingsAndChanges() {
    assertThat(why(Asked.DEMO, "GameplayCue.Slam --at 1.7"))
        .contains("[double-played-cue]", "sent Executed");
    assertThat(why(Asked.DEMO, "GA_Lunge"))
        .contains("[orphaned-key]")
        .containsPattern("server .* rejected: Status.Stunned +3 ");
    assertThat(why(Asked.DEMO, "Status.Stunned --at 3"))
        .containsPattern("server .* 1 +GE_Stun applied");
    assertThat(why(Asked.DEMO, "GE_Stun"))
        .contains("applied (authority)", "applied (replicated)", "removed");
  }

  @Test
  void onLogsAWrongValueStandsUntilTheServerSendsAnother() throws IOException {
    String logs = new Logs(TWO_CLIENTS).writeTo(folder);
    assertThat(why(logs, "Health --at 10 client=client"))
        .contains("[phantom-attribute]", "key 5")
        .doesNotContain("being put right");
    assertThat(why(logs, "Health --at 15 client=client"))
        .doesNotContain("[phantom-attribute]")
        .contains("At other times");
    assertThat(why(logs, "Health --at 10 client=second"))
        .doesNotContain("phantom-attribute]", "GA_Pact");
  }

  @Test
  void silenceIsNoPassWhereTheInputCannotShowIt() throws IOException {
    String logs = new Logs(TWO_CLIENTS).writeTo(folder);
    assertThat(why(logs, "Health --at 10 client=second")).contains("cannot show that it was right");
    assertThat(why(logs, "Status.Burning"))
        .contains("cannot show what happened", "records no tags");
    assertThat(why(Asked.DEMO, "Stamina --at 500"))
        .contains("cannot show", "does not cover that time");
  }

  @Test
  void aMistypedNameOrClientIsAnError() {
    assertThat(Asked.query(Asked.DEMO, "why Helth").err()).contains("Health");
    Asked asked = Asked.query(Asked.DEMO, "why Health client=PC-9");
    assertThat(asked.exitCode()).isEqualTo(2);
    assertThat(asked.err()).contains("client-1");
  }

  @Test
  void jsonHoldsTheFixAndLeavesTheStatementToStandardError() {
    assertThat(why(Asked.DEMO, "Health --at 15 --format json"))
        .contains("\"findings\"", "\"fix\"", "\"changes\"");
    Asked healthy = Asked.query(Asked.DEMO, "why Health --at 4 --format json");
    assertThat(healthy.out()).startsWith("{").doesNotContain("Nothing");
    assertThat(healthy.err()).contains("Nothing was found wrong");
  }

  @Test
  void everyListingTakesAClient() throws IOException {
    for (Verb verb : Verbs.ALL) {
      if (verb.columns() != null) {
        assertThat(verb.columns().names()).as(verb.name()).contains("client");
      }
    }
    String logs = new Logs(TWO_CLIENTS).writeTo(folder);
    String stats = "stats ability=GA_Pact --columns activations,rejected_pct,p50_ms client=";
    assertThat(Asked.rows(logs, stats + "client")).containsExactly("1,100,200");
    assertThat(Asked.rows(logs, stats + "second")).containsExactly("1,0,300");
    for (String listing : List.of("attr Health", "attrs", "effects", "cues", "cue Cue.First")) {
      assertThat(Asked.rows(logs, listing + " client=client")).as(listing).isNotEmpty();
      assertThat(Asked.rows(logs, listing + " client=nobody")).as(listing).isEmpty();
    }
  }

  @Test
  void explainSaysWhatTheCommandSays() {
    assertThat(Asked.run("explain stuck-cue", "repl", Asked.DEMO).out())
        .isEqualTo(Asked.run("", "explain", "stuck-cue").out().replace("\r", ""));
    assertThat(Asked.query(Asked.DEMO, "explain stuck").err()).contains("stuck-cue");
  }
}
