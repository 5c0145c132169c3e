package gastrace.cli.project;

import gastrace.cli.history.EventKind;
import gastrace.cli.history.LiveEvent;
import gastrace.cli.query.Listing;
import gastrace.cli.query.answer.EventList;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Filter;
import gastrace.cli.query.table.QueryException;
import gastrace.cli.query.table.Row;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Labelled;
import gastrace.parsers.event.Origin;
import gastrace.parsers.event.Policy;
import gastrace.parsers.event.Side;
import gastrace.parsers.event.TraceStream;
import gastrace.parsers.event.ValueCause;
import gastrace.parsers.input.NamePattern;
import gastrace.parsers.ledger.StreamState;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Filters of the {@code events} query, and what they imply about the events that can pass. */
public final class EventPattern {
  private static final Columns COLUMNS = EventList.COLUMNS;
  private static final Set<String> NUMBERS =
      Set.of(
          "key",
          "session",
          "line",
          "frame",
          "t",
          "spec",
          "current",
          "base",
          "previous",
          "count",
          "parent",
          "root",
          "handle",
          "stacks",
          "duration",
          "period");

  private final String text;
  private final List<Filter> filters;
  private final Predicate<Row> test;

  private final Set<EventKind> kinds = EnumSet.noneOf(EventKind.class);
  private final Set<Side> sides = EnumSet.noneOf(Side.class);

  EventPattern(String text, List<Filter> filters) {
    this.text = text;
    this.filters = filters;
    test = filters.stream().map(filter -> filter.on(COLUMNS)).reduce(row -> true, Predicate::and);

    filters.forEach(EventPattern::checkValue);
    Stream.of(EventKind.values()).filter(kind -> admits("ev", kind.label())).forEach(kinds::add);
    filters.forEach(this::keepKindsWithColumn);
    for (Side side : List.of(Side.CLIENT, Side.SERVER)) {
      if (admits("side", side.label())
          && kinds.stream().anyMatch(kind -> kind.occursOn(side))
          && (side == Side.CLIENT || !isClientsOwnOrigin())) {
        sides.add(side);
      }
    }
    if (sides.isEmpty()) {
      throw new QueryException("no event can match \"" + text + "\" on either side");
    }
  }

  /**
   * Reads filters, or a whole {@code events} command, whose options do not count.
   *
   * @throws QueryException if they are wrong, or no event could ever pass them
   */
  public static EventPattern parse(String typed) {
    String text = typed.strip().replaceFirst("(?i)^events(\\s+|$)", "");
    List<Filter> filters = Listing.of("events " + text).filters();
    if (filters.isEmpty()) {
      throw new QueryException("give at least one filter, such as ev=ability.rejected");
    }
    for (Filter filter : filters) {
      if (filter.namesTimeOfDay()) {
        throw new QueryException(
            "a rule holds for every match, so give \"time\" in seconds and not as a time of day");
      }
    }
    return new EventPattern(text, filters);
  }

  /** A misspelt value would make a rule that cannot fail. */
  private static void checkValue(Filter filter) {
    List<String> known = knownValues(filter.column());
    if (!known.isEmpty() && filter.isEquality()) {
      for (String one : filter.values()) {
        if (!one.isEmpty() && known.stream().noneMatch(new NamePattern(one)::matches)) {
          throw QueryException.unknown(
              filter.column().equals("ev") ? "event kind" : filter.column(), one, known);
        }
      }
    } else if (NUMBERS.contains(filter.column())) {
      // The filter objects to a word only when it meets a number.
      boolean unused = passes(filter, 0L);
    }
  }

  private static List<String> knownValues(String column) {
    return switch (column) {
      case "ev" -> Stream.of(EventKind.values()).map(EventKind::label).toList();
      case "side" -> Labelled.labels(Side.values());
      case "origin" -> labels(Origin.values());
      case "policy" -> labels(Policy.values());
      case "cause" -> labels(ValueCause.values());
      case "event" -> Stream.of(CueEvent.values()).map(CueEvent::label).toList();
      case "cancelled", "inhibited" -> List.of("true", "false");
      default -> List.of();
    };
  }

  private static List<String> labels(Labelled[] values) {
    return Labelled.labels(values).stream().filter(label -> !label.equals("unknown")).toList();
  }

  private void keepKindsWithColumn(Filter filter) {
    String column = filter.column().equals("route") ? "cue" : filter.column();
    List<EventKind> having =
        Stream.of(EventKind.values()).filter(kind -> kind.has(column)).toList();
    if (!having.isEmpty() && !passes(filter, null) && kinds.retainAll(having) && kinds.isEmpty()) {
      throw new QueryException(
          "no event can match \""
              + text
              + "\", because the column "
              + filter.column()
              + " is empty except in "
              + QueryException.some(having.stream().map(EventKind::label).toList()));
    }
  }

  private boolean isClientsOwnOrigin() {
    return !admits("origin", "authority") && !admits("origin", "local") && !admits("origin", null);
  }

  private static boolean passes(Filter filter, @Nullable Object cell) {
    return filter.on(COLUMNS).test(new Row(column -> cell));
  }

  /** Whether the filters on one column let a value through. */
  boolean admits(String column, @Nullable Object cell) {
    return filters.stream()
        .allMatch(filter -> !filter.column().equals(column) || passes(filter, cell));
  }

  public String text() {
    return text;
  }

  Set<EventKind> kinds() {
    return kinds;
  }

  Set<Side> sides() {
    return sides;
  }

  boolean uses(String column) {
    return filters.stream().anyMatch(filter -> filter.column().equals(column));
  }

  Stream<String> columns() {
    return filters.stream().map(Filter::column);
  }

  /** Whether an event of this stream could pass. */
  boolean looksAt(StreamState stream) {
    TraceStream trace = stream.trace();
    return sides.contains(trace.side())
        && admits("stream", trace)
        && (!stream.isClient() || admits("client", trace));
  }

  boolean matches(LiveEvent event) {
    return test.test(EventList.row(event));
  }
}
