package gastrace.cli.command;

import gastrace.cli.gate.Gate;
import gastrace.cli.report.Format;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the commonest command lines without picocli, which takes as long to start as a small trace
 * takes to check: {@code check} with inputs and the options of a usual gate. Everything else, and
 * every mistake, is left to picocli.
 */
final class PlainCheck {
  private final CheckCommand check;
  private final Set<String> given = new HashSet<>();

  private PlainCheck(Console console) {
    check = new CheckCommand(console);
  }

  /** The command as picocli would fill it in, or null if the line is not a plain one. */
  static @Nullable CheckCommand parse(Console console, String... arguments) {
    if (arguments.length == 0 || !arguments[0].equals("check")) {
      return null;
    }
    PlainCheck line = new PlainCheck(console);
    int next = 1;
    try {
      while (next < arguments.length) {
        String word = arguments[next++];
        if (isPlain(word)) {
          line.check.inputs.inputs.add(word);
        } else if (next == arguments.length
            || !isPlain(arguments[next])
            || !line.take(word, arguments[next++])) {
          return null;
        }
      }
    } catch (IllegalArgumentException badValue) {
      return null;
    }
    return line.check;
  }

  /** picocli gives a meaning to a leading hyphen and to quotes. */
  private static boolean isPlain(String word) {
    return !word.isBlank() && !word.trim().startsWith("-") && !word.contains("\"");
  }

  private boolean take(String option, String value) {
    switch (option) {
      case "--select" -> check.rules.select.addAll(List.of(value.split(",")));
      case "--ignore" -> check.rules.ignore.addAll(List.of(value.split(",")));
      case "--require" -> check.rules.require.addAll(List.of(value.split(",")));
      default -> {
        return takeOnce(option.equals("-o") ? "--output" : option, value);
      }
    }
    return true;
  }

  private boolean takeOnce(String option, String value) {
    switch (option) {
      case "--format" -> check.output.format = constant(Format.values(), value);
      case "--output" -> check.output.output = Path.of(value);
      case "--fail-on" -> check.terms.failOn = constant(Gate.FailOn.values(), value);
      case "--baseline" -> check.terms.baseline = Path.of(value);
      default -> {
        return false;
      }
    }
    return given.add(option);
  }

  private static <E extends Enum<E>> E constant(E[] constants, String name) {
    for (E constant : constants) {
      if (constant.name().toLowerCase(Locale.ROOT).equals(name)) {
        return constant;
      }
    }
    throw new IllegalArgumentException(name);
  }
}
