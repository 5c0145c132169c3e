package gastrace.cli.query;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One word of a command, both as it is run and as it is completed.
 *
 * @param text without its quotes
 * @param start where it begins in the line, quotes included
 * @param openQuote the quote that the line ends without closing
 */
public record Word(String text, int start, int end, @Nullable String openQuote) {
  private static final Pattern WORD =
      Pattern.compile("(?:[^\"'\\p{javaWhitespace}]++|\"[^\"]*+\"|'[^']*+'|([\"'])(?s:.*+))++");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*+)\"?|'([^']*+)'?");

  /**
   * Splits at spaces outside quotes, which may open in mid-word, as in {@code actor="Big Boss"}. A
   * backslash is an ordinary character, as Windows paths need.
   */
  public static List<Word> split(String line) {
    return WORD.matcher(line)
        .results()
        .map(
            word ->
                new Word(
                    QUOTED.matcher(word.group()).replaceAll("$1$2"),
                    word.start(),
                    word.end(),
                    word.group(1)))
        .toList();
  }
}
