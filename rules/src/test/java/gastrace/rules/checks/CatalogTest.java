package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Cause;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.RulePages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CatalogTest {
  static Stream<RuleInfo> rules() {
    return Catalog.infos().stream();
  }

  @ParameterizedTest
  @MethodSource("rules")
  void eachRuleHasAPageWithTheUsualHeadingsAndEveryCause(RuleInfo rule) {
    String page = RulePages.of(rule);
    assertThat(page)
        .containsSubsequence(
            "# " + rule.name() + "\n",
            "## What it finds",
            "## Why it happens",
            "## Example",
            "## Fix",
            "## What it needs",
            "## What it leaves alone");
    assertThat(rule.causes())
        .extracting(Cause::label)
        .contains(Cause.UNKNOWN)
        .doesNotHaveDuplicates()
        .allMatch(cause -> page.contains("`" + cause + "`"));
  }

  @ParameterizedTest
  @MethodSource("rules")
  void eachPageShowsCodeThatATerminalPrintsIndented(RuleInfo rule) {
    String page = RulePages.of(rule);
    assertThat(page).containsSubsequence("## Fix", "```cpp\n", "```cpp\n", "## What it needs");
    assertThat(RulePages.forTerminal(page))
        .doesNotContain("```", "**")
        .containsPattern("\n\n    // (Wrong|Late)")
        .contains("\n## What it needs\n");
  }

  /** A cause's name is its enum constant's, and baselines hold it. */
  @Test
  void everyReleasedRuleAndCauseKeepsItsName() throws IOException {
    Map<String, List<String>> causes = new HashMap<>();
    rules()
        .forEach(
            rule -> causes.put(rule.name(), rule.causes().stream().map(Cause::label).toList()));
    for (String line : Files.readAllLines(Path.of("../testdata/released/causes.txt"))) {
      List<String> words = List.of(line.split(" ", -1));
      assertThat(causes.get(words.get(0)))
          .as(words.get(0))
          .containsAll(words.subList(1, words.size()));
    }
  }
}
