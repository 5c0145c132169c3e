package gastrace.cli.report;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists and tables in Markdown, in which text from a trace is safe. */
public final class Markdown {
  /** An underscore inside a word marks nothing, and Unreal's names are full of them. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "[\\\\`*\\[\\]<>|~&#!$@]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|:(?=//)|(?<=www)\\.");

  private Markdown() {}

  /** For one line of a paragraph, a list or a table. */
  public static String text(String text) {
    return MARKUP.matcher(Plain.text(text)).replaceAll("\\\\$0");
  }

  public static String list(List<String> items) {
    return items.stream().map(item -> "- " + text(item) + "\n").collect(Collectors.joining());
  }

  public static String table(List<String> headings, Stream<List<String>> rows) {
    return row(headings)
        + "|---".repeat(headings.size())
        + "|\n"
        + rows.map(Markdown::row).collect(Collectors.joining());
  }

  private static String row(List<String> cells) {
    return cells.stream().map(Markdown::text).collect(Collectors.joining(" | ", "| ", " |\n"));
  }
}
