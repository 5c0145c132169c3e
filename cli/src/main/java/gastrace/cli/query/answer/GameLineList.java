package gastrace.cli.query.answer;

import gastrace.cli.history.Entry;
import gastrace.cli.history.History;
import gastrace.cli.history.LineTimes;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.history.Recording;
import gastrace.cli.history.Session;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.QueryException;
import gastrace.cli.query.table.Row;
import gastrace.parsers.event.GameLine;
import gastrace.parsers.event.Tally;
import gastrace.parsers.event.WallClock;
import gastrace.parsers.load.GameLines;
import gastrace.parsers.load.Lane;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The inputs' own lines on the aligned clock. They are read again, and not held. */
public final class GameLineList {
  public static final Columns COLUMNS =
      Columns.of("time stream text place", "category match session clock side client key");

  /** The lines that pass are sorted together, so they must fit beside the history. */
  private static final int MAX_LINES = 250_000;

  private GameLineList() {}

  public static Answer grep(Question question) {
    String wanted = question.arguments().get(0).toLowerCase(Locale.ROOT);
    Predicate<Row> filters = question.filters(COLUMNS);
    List<LineTimes.Placed> lines = new ArrayList<>();
    for (Session session : question.history().sessions()) {
      lines.addAll(
          read(
              question,
              session,
              lane -> lane.gameLines(category -> true),
              line -> line.text().toLowerCase(Locale.ROOT).contains(wanted),
              placed -> filters.test(row(placed))));
    }
    return question
        .list("lines", COLUMNS, lines.stream().map(GameLineList::row))
        .note(unsearched(question.recording()));
  }

  /** A sentence on the inputs that are part of no match, and so have no clock; null without any. */
  public static @Nullable String unsearched(Recording recording) {
    Set<String> paths =
        recording.outcome().inputs().stream()
            .map(Tally::path)
            .collect(Collectors.toCollection(TreeSet::new));
    History history = recording.history();
    history
        .sessions()
        .forEach(session -> lanes(history, session).forEach(lane -> paths.remove(lane.path())));
    return paths.isEmpty()
        ? null
        : "not searched, because no play was found there: " + QueryException.some(paths);
  }

  /** The lines of the categories given with {@code --context}, from one time to another. */
  static List<LineTimes.Placed> context(
      Question question, Session session, double from, double to) {
    return session.lanes().stream().noneMatch(Lane::hasContext)
        ? List.of()
        : read(
            question,
            session,
            lane -> lane.gameLines(lane::isContext),
            line -> true,
            placed -> placed.time() != null && placed.time() >= from && placed.time() <= to);
  }

  /** Placing a line costs more than reading it, so the test of its text comes first. */
  private static List<LineTimes.Placed> read(
      Question question,
      Session session,
      Function<Lane, GameLines> open,
      Predicate<GameLine> byText,
      Predicate<LineTimes.Placed> byPlace) {
    List<LineTimes.Placed> found = new ArrayList<>();
    for (Lane lane : lanes(question.history(), session)) {
      LineTimes times = new LineTimes(question.events(), session, lane);
      try (GameLines lines = open.apply(lane)) {
        for (GameLine line = lines.next(); line != null; line = lines.next()) {
          question.checkpoint().run();
          LineTimes.Placed placed = byText.test(line) ? times.place(line) : null;
          if (placed != null && byPlace.test(placed)) {
            found.add(placed);
          }
          if (found.size() > MAX_LINES) {
            throw new QueryException(
                "over " + MAX_LINES + " lines match. Add a filter, such as time>30 time<40");
          }
        }
      }
    }
    found.sort(
        Comparator.comparingDouble(
            placed -> Objects.requireNonNullElse(placed.time(), Double.NEGATIVE_INFINITY)));
    return found;
  }

  /** With the logs that its captures were printed into, unless those are matches themselves. */
  private static List<Lane> lanes(History history, Session session) {
    return Stream.concat(
            session.lanes().stream(),
            session.lanes().stream()
                .flatMap(lane -> Stream.ofNullable(lane.printedIn()))
                .filter(
                    log -> history.sessions().stream().noneMatch(any -> any.lanes().contains(log))))
        .distinct()
        .toList();
  }

  private static Row row(LineTimes.Placed placed) {
    return new Row(column -> cell(placed, COLUMNS.names().get(column)));
  }

  /** For the columns of {@code events} too. */
  static @Nullable Object cell(LineTimes.Placed placed, String column) {
    RecordedStream stream = placed.stream();
    Entry event = placed.event();
    return switch (column) {
      case "time" -> placed.time();
      case "stream" -> stream == null ? null : stream.name();
      case "ev" -> "log";
      case "text", "detail" -> placed.line().text();
      case "place" -> placed.path() + ":" + placed.line().line();
      case "category", "subject" -> placed.line().category();
      case "match" -> placed.session().match();
      case "session" -> placed.session();
      case "clock" -> WallClock.timeOfDay(placed.line().stamp());
      case "side" -> stream == null ? null : stream.side();
      case "client" -> event != null ? event.client() : client(placed);
      case "key" -> event == null ? null : event.keyNumber();
      case "line" -> placed.line().line();
      default -> null;
    };
  }

  /** Any line of a log that both sides wrote may be the client's. */
  private static @Nullable String client(LineTimes.Placed placed) {
    return (placed.stream() == null ? placed.session().streams() : List.of(placed.stream()))
        .stream()
            .filter(stream -> stream.isClient() && stream.path().equals(placed.path()))
            .map(RecordedStream::name)
            .findFirst()
            .orElse(null);
  }
}
