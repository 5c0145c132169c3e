package gastrace.parsers.event;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line of an input as the game wrote it, without what can hold a secret.
 *
 * @param t seconds on its stream's own clock, or NaN
 * @param stamp the date and time printed on it, in seconds since 1970, or NaN
 * @param category the log category; null in a capture, and before a log's first category
 * @param text from the category on
 */
public record GameLine(long line, double t, double stamp, @Nullable String category, String text) {
  /**
   * The engine prints its command line under several names, and a travel URL's options can hold a
   * password or a token.
   */
  private static final Pattern SECRET =
      Pattern.compile("(?i)c(?:omman|m)d[ _-]?line\\w*|\\?(?=\\w+=)");

  public static String withoutSecrets(String line) {
    Matcher secret = SECRET.matcher(line);
    return secret.find()
        ? line.substring(0, secret.end()) + " (the rest is hidden: it can hold secrets)"
        : line;
  }
}
