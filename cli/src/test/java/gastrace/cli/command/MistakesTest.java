package gastrace.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.input.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MistakesTest {
  /** The arguments are as Java gets them from cmd, with + between them. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          .                             | gastrace check "."
          why+Health                    | -c "why Health"
          query+.+why+Health            | -c "why Health"
          query+.+-c+'why+Health'       | Use double quotes
          check+'My+Logs'               | Use double quotes
          check+My Logs"                | backslash
          check+My Logs" --match latest | backslash
          query+My Logs" -c why+Health  | backslash
          chek                          | gastrace check
          check+--basline               | --baseline
          check+--format+yaml           | gastrace check --help
          """)
  void saysWhatToTypeInAFewLines(String typed, String advice) {
    Run run = Run.of(typed.split("\\+", -1));
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(advice);
    assertThat(run.err().lines()).hasSizeLessThan(5);
  }

  @Test
  void quotesThatWereMeantGetNoAdvice() {
    Run run = Run.of("query", "missing.log", "-c", "grep \"two words\"", "-c", "grep 'one'");
    assertThat(run.err().lines()).singleElement().asString().contains("missing.log");
  }

  @Test
  void withoutACommandItListsThemAndSaysWhereToStart() {
    Run run = Run.of();
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("Start with gastrace setup", "compare", "repl");
  }
}
