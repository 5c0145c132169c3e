package gastrace.cli.repl;

import gastrace.cli.query.Word;
import java.util.ArrayList;
import java.util.List;
import org.jline.reader.ParsedLine;
import org.jline.reader.impl.DefaultParser;

/** Shows JLine the words up to the cursor, split as they will be when the line is run. */
final class PromptParser extends DefaultParser {
  PromptParser() {
    // Without an escape character, JLine puts quotes round a completion that holds a space.
    setEscapeChars(null);
  }

  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    List<Word> words = new ArrayList<>(Word.split(line.substring(0, cursor)));
    if (words.isEmpty() || words.get(words.size() - 1).end() < cursor) {
      words.add(new Word("", cursor, cursor, null));
    }
    Word typed = words.get(words.size() - 1);
    Word whole =
        Word.split(line).stream()
            .filter(word -> word.start() == typed.start())
            .findAny()
            .orElse(typed);
    return new ArgumentList(
        line,
        words.stream().map(Word::text).toList(),
        words.size() - 1,
        typed.text().length(),
        cursor,
        typed.openQuote(),
        cursor - typed.start(),
        whole.end() - typed.start());
  }
}
