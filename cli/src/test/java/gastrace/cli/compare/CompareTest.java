package gastrace.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.accuracy.Json;
import gastrace.cli.input.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareTest {
  private static final String CUE = "double-played-cue";

  @TempDir Path folder;
  private int written;

  private Path of(Presses presses) throws IOException {
    return presses.write(folder.resolve("build-" + ++written));
  }

  private Path broken() throws IOException {
    return of(new Presses().faulty("GA_Slam", 12));
  }

  private Path mended() throws IOException {
    return of(new Presses().healthy("GA_Slam", 31));
  }

  private Path quietLog() throws IOException {
    return Files.writeString(
        folder.resolve("quiet.log"),
        "Log file open, 03/14/26 23:59:22\nLogInit: Engine Version: 5.5.4-1+++UE5+Release-5.5\n");
  }

  @Test
  void aFixIsProved() throws IOException {
    Run run = Compared.run(broken(), mended());
    assertThat(run.out()).contains("fixed: 12 of 12 activations before, 0 of 31 after");
    assertThat(run.exit()).isZero();
  }

  @Test
  void aNewBugFailsUnlessItIsLeftOutOrExempted() throws IOException {
    Path before = mended();
    Path after = broken();
    Compared compared = Compared.of(before, after);
    assertThat(compared.changes()).containsExactly("new double-played-cue GA_Slam");
    assertThat(compared.finding(CUE).get("before").text("chances")).isEqualTo("31");
    assertThat(compared.finding(CUE).get("after").text("count")).isEqualTo("12");
    assertThat(compared.exit()).isEqualTo(1);

    Compared lenient = Compared.of(before, after, "--fail-on", "never");
    assertThat(lenient.exit()).isZero();
    assertThat(lenient.report().text("verdict")).isEqualTo("fail");
    assertThat(Compared.of(before, after, "--ignore", CUE).regressions())
        .noneMatch(each -> each.contains(CUE));
    Path config =
        Files.writeString(
            folder.resolve("config.json"),
            "{\"exemptions\":[{\"ability\":\"GA_Slam\",\"reason\":\"an echo\"}]}");
    Run exempted = Compared.run(before, after, "--config", config.toString());
    assertThat(exempted.exit()).isZero();
    assertThat(exempted.out()).contains("AFTER: ", "exempts 12 occurrences");
  }

  @Test
  void aKnownBugPassesUntilItGetsWorse() throws IOException {
    Path rare = of(new Presses().faulty("GA_Slam", 2).healthy("GA_Slam", 28));
    Path common = broken();
    assertThat(Compared.of(common, common).exit()).isZero();
    assertThat(Compared.of(rare, common).changes()).containsExactly("worse " + CUE + " GA_Slam");
    assertThat(Compared.of(common, rare).changes()).containsExactly("better " + CUE + " GA_Slam");
  }

  @Test
  void aRareFaultIsNeitherNewNorFixed() throws IOException {
    Path rare = of(new Presses().faulty("GA_Slam", 1).healthy("GA_Slam", 30));
    Compared compared = Compared.of(mended(), rare);
    assertThat(compared.changes()).isEmpty();
    assertThat(compared.finding(CUE).text("tooFewSamples")).isEqualTo("true");
    assertThat(Compared.run(mended(), rare).out())
        .contains("seen only after, but too few samples", "1 finding too rare to call new");
    assertThat(Compared.of(rare, mended()).changes()).isEmpty();
  }

  @Test
  void theSameMistakeInANewAbilityIsNewAndAnAbilityThatDidNotRunIsNotFixed() throws IOException {
    Path before = of(new Presses().healthy("GA_Dash", 30).faulty("GA_Slam", 12));
    Path after = of(new Presses().healthy("GA_Dash", 30).faulty("GA_Kick", 12));
    assertThat(Compared.of(before, after).changes())
        .containsExactly("new " + CUE + " GA_Kick", "not-exercised " + CUE + " GA_Slam");
    assertThat(Compared.run(before, after).out()).contains("GA_Slam ran 0 times");
  }

  @Test
  void aRuleThatCouldNotSeeFixesNothing() throws IOException {
    Path after = mended();
    for (String side : new String[] {"client.jsonl", "server.jsonl"}) {
      Path file = after.resolve(side);
      Files.writeString(file, Files.readString(file).replace("\"cues\",", ""));
    }
    Json finding = Compared.of(broken(), after).finding(CUE);
    assertThat(finding.text("change")).isEqualTo("not-exercised");
    assertThat(finding.text("note")).startsWith("AFTER could not show it");
  }

  @Test
  void aLogThatShowsNothingNeverPasses() throws IOException {
    Compared blindAfter = Compared.of(broken(), quietLog());
    assertThat(blindAfter.changes()).containsExactly("not-exercised " + CUE + " GA_Slam");
    assertThat(blindAfter.exit()).isEqualTo(3);
    Compared blindBefore = Compared.of(quietLog(), broken());
    assertThat(blindBefore.finding(CUE).text("note")).contains("may be older");
    assertThat(blindBefore.exit()).isEqualTo(1);
  }

  @Test
  void aWorseMeasureIsAWarning() throws IOException {
    Path before = of(new Presses().trip(0.167).healthy("GA_Slam", 20));
    Path after = of(new Presses().trip(0.417).healthy("GA_Slam", 20));
    Compared compared = Compared.of(before, after);
    assertThat(compared.changes()).contains("worse round-trip null", "worse catch-up GA_Slam");
    assertThat(compared.measure("round-trip").text("after")).isEqualTo("0.417");
    assertThat(compared.exit()).isZero();
    assertThat(Compared.of(before, after, "--fail-on", "warning").exit()).isEqualTo(1);
    assertThat(Compared.of(after, before).changes()).contains("better round-trip null");
  }

  @Test
  void aRejectionBudgetStillHoldsForAfter() throws IOException {
    Path match = of(new Presses().healthy("GA_Slam", 5).rejected("GA_Slam", 5));
    Path config =
        Files.writeString(
            folder.resolve("config.json"),
            "{\"budgets\":[{\"measure\":\"rejection-rate\",\"max\":0.1}]}");
    assertThat(Compared.of(match, match).measure("rejection-rate").text("after")).isEqualTo("0.5");
    assertThat(Compared.of(match, match, "--config", config.toString()).exit()).isEqualTo(1);
  }

  @Test
  void markdownPutsWhatIsNewFirstAndKeepsNamesText() throws IOException {
    String name = "GA_<b>|x";
    Path before = of(new Presses().faulty("GA_Slam", 12).healthy(name, 12));
    Path after = of(new Presses().healthy("GA_Slam", 12).faulty(name, 12));
    Path report = folder.resolve("out/report.md");
    Run run = Compared.run(before, after, "--format", "markdown", "-o", report.toString());
    assertThat(run.out()).startsWith("Findings: 1 new, 1 fixed.");
    assertThat(Files.readString(report))
        .containsSubsequence("### New", "### Fixed", "| ability |")
        .doesNotContain("<b>|");
  }

  @Test
  void wrongUsageIsRefused() throws IOException {
    Path match = broken();
    Path input = match.resolve("client.jsonl");
    assertThat(Compared.run(match, match, "-o", input.toString()).err()).contains("cannot write");
    assertThat(Compared.run(folder.resolve("missing"), match).exit()).isEqualTo(2);
    assertThat(Run.of("compare", "-", "-").err()).contains("only one");
  }

  private String rules(String rules) throws IOException {
    return Files.writeString(
            folder.resolve("rules.json"), ("{'rules':[" + rules + "]}").replace('\'', '"'))
        .toString();
  }

  @Test
  void aProjectRuleIsNewOrFixedLikeAnyOther() throws IOException {
    String config =
        rules(
            "{'name':'hit','each':'side=client ev=ability.activated','expect':'side=client ev=ability.accepted','within':1}");
    Path refused = of(new Presses().rejected("GA_Slam", 12));
    Compared worse = Compared.of(mended(), refused, "--config", config);
    assertThat(worse.changes()).contains("new project:hit GA_Slam");
    assertThat(worse.exit()).isEqualTo(1);
    assertThat(Compared.of(refused, mended(), "--config", config).changes())
        .contains("fixed project:hit GA_Slam");
  }

  @Test
  void aFindingWithoutAnAbilityIsFixedOnlyIfItsSubjectOccurred() throws IOException {
    String config = rules("{'name':'ammo','never':'ev=attribute attribute=Ammo current<0'}");
    Path before = of(new Presses().healthy("GA_Slam", 20).ammo(-1));
    Path after = of(new Presses().healthy("GA_Slam", 20).ammo(1));
    assertThat(Compared.of(before, after, "--config", config).changes())
        .containsExactly("fixed project:ammo null");
    Compared idle = Compared.of(before, mended(), "--config", config);
    assertThat(idle.changes()).containsExactly("not-exercised project:ammo null");
    assertThat(idle.finding("project:ammo").text("note")).startsWith("Ammo did not occur");
  }
}
