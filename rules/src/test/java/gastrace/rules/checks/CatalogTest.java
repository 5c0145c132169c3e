package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Cause;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.RulePages;
import java.util.stream.Stream;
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
}
