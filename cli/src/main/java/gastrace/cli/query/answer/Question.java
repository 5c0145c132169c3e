package gastrace.cli.query.answer;

import gastrace.cli.history.Actor;
import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.Field;
import gastrace.cli.history.History;
import gastrace.cli.history.Ints;
import gastrace.cli.history.Kept;
import gastrace.cli.history.Key;
import gastrace.cli.history.Recording;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Moment;
import gastrace.cli.query.table.QueryException;
import gastrace.cli.query.table.Row;
import gastrace.cli.query.table.Selection;
import gastrace.cli.query.table.Table;
import gastrace.cli.query.table.TraceClock;
import gastrace.parsers.event.Capability;
import gastrace.parsers.input.NamePattern;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One command as it was asked of a trace.
 *
 * @param arguments the words that are neither filters nor options
 * @param options the command's own, by name with their dashes
 * @param checkpoint throws if the user has cancelled; long loops call it
 */
public record Question(
    Recording recording,
    List<String> arguments,
    Map<String, String> options,
    Selection selection,
    TraceClock clock,
    Runnable checkpoint) {
  History history() {
    return recording.history();
  }

  Events events() {
    return history().events();
  }

  Stream<Key> keys() {
    return watched(events().keys().stream());
  }

  /** The rows that the history has kept of one kind of record. */
  <T> Stream<T> rows(Kept<T> kept) {
    return watched(history().rows(kept).stream());
  }

  /** The end, unless {@code --at} is given. */
  Moment at() {
    String at = options.get("--at");
    return at == null ? Moment.END : clock.moment(at);
  }

  /** The rows after the user's filters, counts, order and limit. */
  Answer list(String name, Columns columns, Stream<Row> rows) {
    return new Answer().table(selection.apply(new Table(name, columns, watched(rows)), clock));
  }

  /** The same without the filters, for a command that has applied them to what it is about. */
  Table arranged(String name, Columns columns, Stream<Row> rows) {
    return selection.withoutFilters().apply(new Table(name, columns, rows), clock);
  }

  /**
   * The filters alone, for a command that applies them to what it is about and not to its output.
   */
  Predicate<Row> filters(Columns columns) {
    return selection.test(columns, clock);
  }

  /** The filters on {@code client}, as a test of a client's name. */
  Predicate<@Nullable String> clientFilter() {
    Predicate<Row> test = selection.only("client").test(Columns.of(List.of("client")), clock);
    return name -> test.test(Row.of((Object) name));
  }

  /** Lets the user cancel while the items are read. */
  <T> Stream<T> watched(Stream<T> items) {
    return items.peek(item -> checkpoint.run());
  }

  /**
   * The ability, effect, attribute, cue or tag that the first argument names, in full or by a part
   * that only one has.
   */
  String name(Field kind) {
    List<String> known = history().names(kind);
    String name = nameAmong(known);
    if (name == null) {
      throw new QueryException.Unnamed(kind.label(), arguments.get(0), known);
    }
    return name;
  }

  /** The same among any names; null if it is none of them. */
  @Nullable String nameAmong(Collection<String> known) {
    String typed = arguments.get(0);
    if (known.contains(typed)) {
      return typed;
    }
    for (String pattern : List.of(typed, "*." + typed, "*" + typed + "*")) {
      List<String> matching =
          known.stream().filter(name -> new NamePattern(pattern).matches(name)).toList();
      if (matching.size() == 1) {
        return matching.get(0);
      } else if (matching.size() > 1) {
        throw new QueryException("\"" + typed + "\" could be " + QueryException.some(matching));
      }
    }
    return null;
  }

  /** Holds for the name in the first argument or, without one, for every name. */
  Predicate<String> named(Field kind) {
    return arguments.isEmpty() ? name -> true : name(kind)::equals;
  }

  int number(String what) {
    try {
      return Integer.parseInt(arguments.get(0));
    } catch (NumberFormatException e) {
      throw new QueryException("\"" + arguments.get(0) + "\" is not " + what + " number");
    }
  }

  /** A note that applies if any stream lacks a capability. */
  @Nullable String unlessShown(Capability capability, String note) {
    return events().streams().stream().allMatch(stream -> stream.shows(capability)) ? null : note;
  }

  /** Whole milliseconds; null for NaN. */
  static @Nullable Long millis(double seconds) {
    return Double.isFinite(seconds) ? Math.round(seconds * 1000) : null;
  }

  /** The time from one event to another; null if either is missing or has no time. */
  static @Nullable Long millis(Entry from, @Nullable Entry to) {
    return to == null || from.time() == null || to.time() == null
        ? null
        : millis(to.position() - from.position());
  }

  /** The length of time that an option gives. */
  double seconds(String option, double otherwise) {
    String text = options.get(option);
    Moment length = text == null ? new Moment(otherwise, false, 0) : Moment.parse(text);
    if (length.onWallClock() || length.seconds() < 0) {
      throw new QueryException(option + " takes a length of time, such as 2 or 500ms");
    }
    return length.seconds();
  }

  /** The events in one index of every actor, in match order. */
  Stream<Entry> eventsOf(Function<Actor, @Nullable Ints> index) {
    return history().actors().stream()
        .flatMap(actor -> Stream.ofNullable(index.apply(actor)))
        .flatMapToInt(Ints::stream)
        .sorted()
        .mapToObj(events()::get);
  }

  /** Such as {@code 2 predicted, 1 multicast}; null without any. */
  static @Nullable String tally(Stream<Map.Entry<String, Integer>> counts) {
    List<String> parts = counts.map(count -> count.getValue() + " " + count.getKey()).toList();
    return parts.isEmpty() ? null : String.join(", ", parts);
  }

  /** As one word of a command. */
  static String quoted(String word) {
    return word.contains(" ") || word.contains("'") ? "\"" + word + "\"" : word;
  }
}
