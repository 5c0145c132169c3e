package gastrace.cli.query.table;

import gastrace.cli.history.Session;
import gastrace.parsers.input.NamePattern;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  public Predicate<Row> on(Columns columns, List<Session> sessions) {
    int index = columns.indexOf(column);
    Predicate<Row> test = row -> false;
    boolean equality = operator.equals("=") || operator.equals("!=");
    for (String one : equality ? value.split(",", -1) : new String[] {value}) {
      test =
          test.or(
              Columns.TIMES.contains(column)
                      && !operator.equals("~")
                      && !one.isEmpty()
                      && !one.equals("*")
                  ? onTime(index, Moment.parse(one), columns.names().indexOf("session"), sessions)
                  : onCell(index, one));
      if (equality && column.equals("actor") && columns.names().contains("actor_id")) {
        test = test.or(onCell(columns.indexOf("actor_id"), one));
      }
    }
    if (equality && value.contains(",")) {
      test = test.or(onCell(index, value));
    }
    return operator.equals("!=") ? test.negate() : test;
  }

  private Predicate<Row> onTime(
      int index, Moment moment, int sessionColumn, List<Session> sessions) {
    Map<Object, Double> bySession = new HashMap<>();
    sessions.forEach(session -> bySession.putIfAbsent(session.number(), moment.in(session)));
    double otherwise = sessions.isEmpty() ? moment.seconds() : moment.in(sessions.get(0));
    return row ->
        row.get(index) instanceof Number time
            && holds(
                Double.compare(
                    time.doubleValue(),
                    sessionColumn < 0
                        ? otherwise
                        : bySession.getOrDefault(row.get(sessionColumn), otherwise)));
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
