package gastrace.cli.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class WordTest {
  @Test
  void quotesGroupAnywhereInAWordAndBackslashesAreOrdinary() {
    assertThat(Word.split(" keys\tactor=\"Big 'Boss'\"s '' C:\\a\\ '$1\"'"))
        .extracting(Word::text)
        .containsExactly("keys", "actor=Big 'Boss's", "", "C:\\a\\", "$1\"");
  }

  @Test
  void anOpenQuoteCanBeCompletedButNotRun() {
    assertThat(Word.split("keys actor='Big B")).endsWith(new Word("actor=Big B", 5, 17, "'"));
    assertThatThrownBy(() -> Interpreter.check("keys actor='Big B"))
        .hasMessage("the quote ' is never closed");
  }
}
