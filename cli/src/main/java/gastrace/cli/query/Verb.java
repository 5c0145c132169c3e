package gastrace.cli.query;

import gastrace.cli.history.Field;
import gastrace.cli.query.answer.Question;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.QueryException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the command table.
 *
 * @param usage the name and arguments, with optional ones in brackets
 * @param columns what its filters can name; null if it takes none
 * @param subject what its first argument names, if the trace has a list of those
 * @param options its own, each followed by a value
 */
record Verb(
    String usage,
    String purpose,
    @Nullable Columns columns,
    @Nullable Field subject,
    List<String> options,
    List<String> examples,
    Function<Question, Answer> answer) {
  Verb(String usage, Function<Question, Answer> answer) {
    this(usage, "", null, null, List.of(), List.of(), answer);
  }

  Verb listing(Columns filtered) {
    return listing(filtered, null);
  }

  Verb listing(Columns filtered, @Nullable Field named) {
    return new Verb(usage, purpose, filtered, named, options, examples, answer);
  }

  Verb taking(String option) {
    return new Verb(usage, purpose, columns, subject, List.of(option), examples, answer);
  }

  Verb help(String text, String... lines) {
    return new Verb(usage, text, columns, subject, options, List.of(lines), answer);
  }

  String name() {
    return usage.split(" ", 2)[0];
  }

  void checkArguments(List<String> arguments) {
    List<String> wanted = Arrays.stream(usage.split(" ", -1)).skip(1).toList();
    if (arguments.size() < wanted.stream().filter(word -> !word.startsWith("[")).count()) {
      throw new QueryException("usage: " + usage + ", as in: " + examples.get(0));
    } else if (arguments.size() > wanted.size() && !usage.endsWith("...]")) {
      throw new QueryException(
          "unexpected \""
              + arguments.get(wanted.size())
              + "\". Usage: "
              + usage
              + (columns == null
                  ? ""
                  : ", then filters without spaces, such as " + columns.names().get(0) + "=VALUE"));
    }
  }
}
