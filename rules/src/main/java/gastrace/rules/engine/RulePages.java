package gastrace.rules.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The page of each rule, as in {@code docs/rules}. */
public final class RulePages {
  private RulePages() {}

  /** The page in Markdown. */
  public static String of(RuleInfo rule) {
    try (InputStream in =
        requireNonNull(
            RulePages.class.getResourceAsStream("/gastrace/rules/pages/" + rule.name() + ".md"),
            rule.name())) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A page as a terminal should show it: code indented instead of fenced, and no bold marks. */
  public static String forTerminal(String page) {
    StringBuilder text = new StringBuilder();
    boolean inCode = false;
    for (String line : page.lines().toList()) {
      if (line.startsWith("```")) {
        inCode = !inCode;
      } else {
        text.append(inCode ? ("    " + line).stripTrailing() : line.replace("**", "")).append('\n');
      }
    }
    return text.toString();
  }
}
