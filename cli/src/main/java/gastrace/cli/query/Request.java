package gastrace.cli.query;

import gastrace.cli.history.Recording;
import gastrace.cli.query.answer.Question;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Filter;
import gastrace.cli.query.table.Layout;
import gastrace.cli.query.table.QueryException;
import gastrace.cli.query.table.Selection;
import gastrace.cli.query.table.TraceClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One line of input, understood.
 *
 * @param layout null unless the line names one
 * @param wide whether to leave a table as wide as it is
 */
record Request(
    Verb verb,
    List<String> arguments,
    Map<String, String> options,
    Selection selection,
    @Nullable Layout layout,
    boolean wide) {
  static final List<String> LISTING_OPTIONS = List.of("--by", "--sort", "--limit", "--columns");
  static final String FORMAT = "--format";
  static final String WIDE = "--wide";

  static Request parse(String line) {
    List<Word> words = Word.split(line);
    String quote = words.get(words.size() - 1).openQuote();
    if (quote != null) {
      throw new QueryException("the quote " + quote + " is never closed");
    }
    return parse(words.stream().map(Word::text).toList());
  }

  static List<String> optionsOf(Verb verb) {
    List<String> all = new ArrayList<>(verb.options());
    all.addAll(verb.columns() == null ? List.of() : LISTING_OPTIONS);
    all.addAll(List.of(FORMAT, WIDE));
    return all;
  }

  static Request parse(List<String> words) {
    Verb verb = Verbs.named(words.get(0));
    List<String> arguments = new ArrayList<>();
    List<Filter> filters = new ArrayList<>();
    Map<String, String> options = new HashMap<>();
    boolean takesCommand = verb.usage().endsWith("...]");
    for (Iterator<String> rest = words.listIterator(1); rest.hasNext(); ) {
      String word = rest.next();
      // The text to find may itself look like a filter, as in Ammo=0.
      boolean isText = verb.usage().endsWith(" TEXT") && arguments.isEmpty();
      Filter filter = verb.columns() == null || isText ? null : Filter.parse(word);
      if (word.equals("--help") || word.equals("-h")) {
        return parse(List.of("help", verb.name()));
      } else if (filter != null) {
        filters.add(filter);
      } else if (!word.startsWith("--") || (takesCommand && arguments.size() > 1)) {
        arguments.add(word);
      } else {
        readOption(verb, word, rest, options);
      }
    }
    verb.checkArguments(arguments);
    String format = options.get(FORMAT);
    return new Request(
        verb,
        arguments,
        options,
        new Selection(
            filters,
            list(options.get("--by")),
            list(options.get("--sort")),
            limit(options.get("--limit")),
            list(options.get("--columns"))),
        format == null ? null : Layout.named(format),
        options.containsKey(WIDE));
  }

  private static void readOption(
      Verb verb, String word, Iterator<String> rest, Map<String, String> options) {
    String[] parts = word.split("=", 2);
    String name = parts[0];
    if (!optionsOf(verb).contains(name)) {
      throw QueryException.unknown(verb.name() + " option", name, optionsOf(verb));
    } else if (name.equals(WIDE)) {
      options.put(name, "");
    } else if (parts.length == 1 && !rest.hasNext()) {
      throw new QueryException(name + " needs a value");
    } else {
      boolean repeats = LISTING_OPTIONS.contains(name) && !name.equals("--limit");
      options.merge(
          name,
          parts.length == 2 ? parts[1] : rest.next(),
          (before, now) -> repeats ? before + "," + now : now);
    }
  }

  private static List<String> list(@Nullable String names) {
    return names == null ? List.of() : List.of(names.split(",", -1));
  }

  private static long limit(@Nullable String rows) {
    if (rows != null && !rows.matches("\\d{1,18}")) {
      throw new QueryException("--limit takes a number of rows, not \"" + rows + "\"");
    }
    return rows == null ? Long.MAX_VALUE : Long.parseLong(rows);
  }

  Answer ask(Recording recording, Runnable checkpoint) {
    TraceClock clock = new TraceClock(recording);
    Answer answer =
        verb.answer()
            .apply(new Question(recording, arguments, options, selection, clock, checkpoint));
    clock.notices().forEach(answer::note);
    return answer;
  }
}
