package gastrace.cli.command;

import gastrace.cli.report.Format;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads the commonest command lines without picocli, which takes as long to start as a small trace
 * takes to check: {@code check} with inputs, {@code --select}, {@code --ignore} and {@code
 * --format}. Everything else, and every mistake, is left to picocli.
 */
final class PlainCheck {
  private PlainCheck() {}

  /** The command as picocli would fill it in, or null if the line is not a plain one. */
  static @Nullable CheckCommand parse(Console console, String... arguments) {
    if (arguments.length == 0 || !arguments[0].equals("check")) {
      return null;
    }
    CheckCommand check = new CheckCommand(console);
    boolean hasFormat = false;
    int next = 1;
    while (next < arguments.length) {
      String word = arguments[next++];
      if (isPlain(word)) {
        check.inputs.inputs.add(word);
        continue;
      }
      if (next == arguments.length || !isPlain(arguments[next])) {
        return null;
      }
      String value = arguments[next++];
      switch (word) {
        case "--select" -> check.rules.select.addAll(List.of(value.split(",")));
        case "--ignore" -> check.rules.ignore.addAll(List.of(value.split(",")));
        case "--format" -> {
          Format format = format(value);
          if (format == null || hasFormat) {
            return null;
          }
          check.output.format = format;
          hasFormat = true;
        }
        default -> {
          return null;
        }
      }
    }
    return check;
  }

  /** picocli gives a meaning to a leading hyphen and to quotes. */
  private static boolean isPlain(String word) {
    return !word.isBlank() && !word.trim().startsWith("-") && !word.contains("\"");
  }

  private static @Nullable Format format(String name) {
    for (Format format : Format.values()) {
      if (format.name().toLowerCase(Locale.ROOT).equals(name)) {
        return format;
      }
    }
    return null;
  }
}
