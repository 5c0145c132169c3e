package gastrace.cli.query.answer;

import gastrace.cli.history.Entry;
import gastrace.cli.history.EventView;
import gastrace.cli.history.Events;
import gastrace.cli.history.Field;
import gastrace.cli.history.Session;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Moment;
import gastrace.cli.query.table.Row;
import gastrace.parsers.event.WallClock;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Events as rows, with every field of the capture format as a column. */
public final class EventList {
  private static final List<Field> RAW =
      Field.ALL.stream()
          .filter(
              field -> !EnumSet.of(Field.EV, Field.ACTOR, Field.KEY, Field.ABILITY).contains(field))
          .toList();
  private static final Columns OWN =
      Columns.of(
          "time stream ev key actor subject detail place",
          "session clock side client ability route actor_id");
  public static final Columns COLUMNS =
      new Columns(
          Stream.concat(OWN.names().stream(), RAW.stream().map(Field::label)).toList(),
          OWN.shown());

  private static final List<Field> SUBJECTS =
      List.of(
          Field.ATTRIBUTE,
          Field.CUE,
          Field.TAG,
          Field.MONTAGE,
          Field.EFFECT,
          Field.ABILITY,
          Field.NAME);
  private static final List<Field> DETAILS =
      List.of(
          Field.EVENT,
          Field.ORIGIN,
          Field.POLICY,
          Field.CURRENT,
          Field.BASE,
          Field.CAUSE,
          Field.COUNT,
          Field.REASON,
          Field.CHECK,
          Field.CANCELLED,
          Field.PARENT,
          Field.RPC,
          Field.TARGETS,
          Field.MODS,
          Field.STACKS,
          Field.DURATION,
          Field.INHIBITED,
          Field.OWNED_TAGS,
          Field.OWNER,
          Field.TEXT,
          Field.GAP,
          Field.SERVER_KEY,
          Field.INFERRED);
  private static final Set<Field> SELF_EXPLAINING =
      EnumSet.of(
          Field.EVENT, Field.ORIGIN, Field.POLICY, Field.CAUSE, Field.RPC, Field.MODS, Field.TEXT);

  private EventList() {}

  public static Answer events(Question question) {
    return question.list("events", COLUMNS, question.events().all().map(EventList::row));
  }

  public static Answer around(Question question) {
    Moment middle = question.clock().moment(question.arguments().get(0));
    double reach = question.seconds("--within", middle.length() > 0 ? 0 : 2);
    return question.list(
        "events",
        COLUMNS,
        question.history().sessions().stream()
            .filter(session -> !Double.isNaN(middle.from(session)))
            .flatMap(
                session ->
                    between(
                        question,
                        session,
                        Events.rounded(middle.from(session) - reach),
                        Events.rounded(middle.to(session) + reach))));
  }

  /** The events, and among them the lines of the categories given with {@code --context}. */
  private static Stream<Row> between(Question question, Session session, double from, double to) {
    Events events = question.events();
    Stream<Row> rows = events.between(session, from, to).mapToObj(index -> row(events.get(index)));
    List<Row> lines =
        GameLineList.context(question, session, from, to).stream()
            .filter(placed -> placed.event() == null)
            .map(
                placed -> new Row(column -> GameLineList.cell(placed, COLUMNS.names().get(column))))
            .toList();
    int time = COLUMNS.indexOf("time");
    int line = COLUMNS.indexOf("line");
    return lines.isEmpty()
        ? rows
        : Stream.concat(rows, lines.stream())
            .sorted(
                Comparator.comparingDouble(
                        (Row row) -> row.get(time) instanceof Double known ? known : from)
                    .thenComparingLong(row -> row.get(line) instanceof Long number ? number : 0));
  }

  /** The same for a kept event and for one that a project rule sees pass. */
  public static Row row(EventView entry) {
    return new Row(
        column ->
            column >= OWN.names().size()
                ? entry.get(RAW.get(column - OWN.names().size()))
                : cell(entry, OWN.names().get(column)));
  }

  private static @Nullable Object cell(EventView entry, String column) {
    return switch (column) {
      case "time" -> entry.time();
      case "stream" -> entry.trace();
      case "ev" -> entry.get(Field.EV);
      case "key" -> entry.keyNumber();
      case "actor" -> entry.actorLabel();
      case "subject" -> subject(entry);
      case "detail" -> detail(entry);
      case "place" -> entry.place();
      case "session" -> entry.session();
      case "clock" ->
          entry.get(Field.T) instanceof Double own
              ? WallClock.timeOfDay(entry.header().start() + own)
              : null;
      case "side" -> entry.trace().side().label();
      case "client" -> entry.client();
      case "ability" -> entry.ability();
      case "route" -> entry.get(Field.CUE) == null ? null : CueList.route(entry);
      default -> entry.actorId();
    };
  }

  private static @Nullable String subject(EventView entry) {
    return SUBJECTS.stream().map(entry::text).filter(Objects::nonNull).findFirst().orElse(null);
  }

  private static @Nullable String detail(EventView entry) {
    StringJoiner words = new StringJoiner(" ");
    for (Field field : DETAILS) {
      Object value = entry.get(field);
      if (value instanceof Boolean flag) {
        if (flag) {
          words.add(field.label());
        }
      } else if (value != null) {
        words.add((SELF_EXPLAINING.contains(field) ? "" : field.label() + "=") + Row.text(value));
      }
    }
    return words.length() == 0 ? null : words.toString();
  }

  /** The effect that, by its place in the frame, changed a value or a tag. */
  static @Nullable String change(@Nullable Entry cause) {
    if (cause == null) {
      return null;
    }
    String sign =
        cause.is("effect.applied")
            ? " applied"
            : cause.is("effect.removed") ? " removed" : " changed";
    return cause.get(Field.EFFECT)
        + sign
        + (cause.get(Field.ORIGIN) == null ? "" : " (" + cause.get(Field.ORIGIN) + ")");
  }
}
