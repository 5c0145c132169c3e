package gastrace.cli.query.table;

import gastrace.cli.history.Events;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.history.Session;
import gastrace.parsers.input.NamePattern;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A condition on one column, such as {@code ability=GA_Fire*} or {@code time>30}. */
public record Filter(String column, String operator, String value) {
  private static final Pattern SHAPE =
      Pattern.compile("([A-Za-z_][A-Za-z_0-9]*)(!=|>=|<=|==|=|>|<|~)(.*)", Pattern.DOTALL);
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  /** Null if the word is not a filter. */
  public static @Nullable Filter parse(String word) {
    Matcher parts = SHAPE.matcher(word);
    return parts.matches()
        ? new Filter(
            parts.group(1).toLowerCase(Locale.ROOT),
            parts.group(2).replace("==", "="),
            parts.group(3))
        : null;
  }

  /** For rows of a match that is not kept, whose times can only be given in seconds. */
  public Predicate<Row> on(Columns columns) {
    return on(columns, List.of(), 0);
  }

  /** {@code zone} is how far ahead of the stamps its times of day are, in seconds. */
  Predicate<Row> on(Columns columns, List<Session> sessions, int zone) {
    int index = columns.indexOf(column);
    Predicate<Row> test = row -> false;
    for (String one : values()) {
      test =
          test.or(
              isTime(one)
                  ? onTime(
                      index,
                      Moment.parse(one).asStamped(zone),
                      columns.names().indexOf("session"),
                      sessions)
                  : onCell(index, one));
      if (isEquality() && column.equals("actor") && columns.names().contains("actor_id")) {
        test = test.or(onCell(columns.indexOf("actor_id"), one));
      } else if (isEquality() && (column.equals("client") || column.equals("stream"))) {
        Set<String> names = streamsAlsoCalled(one, sessions);
        test =
            test.or(
                row ->
                    names.contains(row.text(index))
                        || row.aliases(index).stream().anyMatch(new NamePattern(one)::matches));
      }
    }
    if (isEquality() && value.contains(",")) {
      test = test.or(onCell(index, value));
    }
    return operator.equals("!=") ? test.negate() : test;
  }

  public boolean isEquality() {
    return operator.equals("=") || operator.equals("!=");
  }

  /** The alternatives of an equality, else its one value. */
  public List<String> values() {
    return isEquality() ? List.of(value.split(",", -1)) : List.of(value);
  }

  private boolean isTime(String one) {
    return Columns.TIMES.contains(column)
        && !operator.equals("~")
        && !one.isEmpty()
        && !one.equals("*");
  }

  public boolean namesTimeOfDay() {
    return moments().stream().anyMatch(Moment::onWallClock);
  }

  List<Moment> moments() {
    return values().stream().filter(this::isTime).map(Moment::parse).toList();
  }

  /** Whether some time of the session passes it. */
  boolean canPass(Session session, int zone) {
    for (Moment typed : moments()) {
      Moment moment = typed.asStamped(zone);
      if (operator.equals("!=")
          || moment.isWithin(session, 0)
          || holds(session.firstTime(), moment.from(session), moment.to(session))) {
        return true;
      }
    }
    return false;
  }

  private static Set<String> streamsAlsoCalled(String wanted, List<Session> sessions) {
    NamePattern pattern = new NamePattern(wanted);
    return sessions.stream()
        .flatMap(session -> session.streams().stream())
        .filter(stream -> stream.aliases().stream().anyMatch(pattern::matches))
        .map(RecordedStream::name)
        .collect(Collectors.toSet());
  }

  private Predicate<Row> onTime(
      int index, Moment moment, int sessionColumn, List<Session> sessions) {
    if (!moment.onWallClock()) {
      double seconds = Events.rounded(moment.seconds());
      return row ->
          row.get(index) instanceof Number time && holds(time.doubleValue(), seconds, seconds);
    }
    return row -> {
      Session session = Objects.requireNonNullElse(row.session(sessionColumn), sessions.get(0));
      return row.get(index) instanceof Number time
          && holds(time.doubleValue(), moment.from(session), moment.to(session));
    };
  }

  /** A time equals every span that it lies in. */
  private boolean holds(double time, double from, double to) {
    return !Double.isNaN(from) && holds(time < from ? -1 : time > to ? 1 : 0);
  }

  private Predicate<Row> onCell(int index, String wanted) {
    if (operator.equals("~")) {
      String anywhere = "*" + wanted + "*";
      return row -> new NamePattern(anywhere).matches(row.text(index));
    }
    boolean ordered = operator.startsWith("<") || operator.startsWith(">");
    double number = NUMBER.matcher(wanted).matches() ? Double.parseDouble(wanted) : Double.NaN;
    return row -> {
      Object cell = row.get(index);
      if (cell instanceof Number known && !Double.isNaN(number)) {
        double bound = cell instanceof Float ? (double) (float) number : number;
        return !Double.isNaN(known.doubleValue())
            && holds(Double.compare(known.doubleValue() + 0.0, bound + 0.0));
      } else if (ordered && cell instanceof Number) {
        throw new QueryException(column + " holds numbers, and \"" + wanted + "\" is not one");
      } else if (cell == null) {
        return !ordered && wanted.isEmpty();
      }
      return ordered
          ? holds(Row.text(cell).compareToIgnoreCase(wanted))
          : new NamePattern(wanted).matches(Row.text(cell));
    };
  }

  private boolean holds(int comparison) {
    return switch (operator) {
      case ">" -> comparison > 0;
      case ">=" -> comparison >= 0;
      case "<" -> comparison < 0;
      case "<=" -> comparison <= 0;
      default -> comparison == 0;
    };
  }
}
