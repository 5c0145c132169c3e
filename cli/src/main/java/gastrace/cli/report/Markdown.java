package gastrace.cli.report;

import java.util.regex.Pattern;

/** Makes text from a trace safe in Markdown. */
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
}
