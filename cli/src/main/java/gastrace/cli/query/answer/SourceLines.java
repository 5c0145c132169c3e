package gastrace.cli.query.answer;

import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.QueryException;
import gastrace.cli.query.table.Row;
import gastrace.cli.query.table.Table;
import gastrace.parsers.event.GameLine;
import gastrace.parsers.input.LineReader;
import gastrace.parsers.input.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines of an input around one place. */
public final class SourceLines {
  private static final Columns COLUMNS = Columns.of("line here text", "path");
  private static final Pattern PLACE = Pattern.compile("(?:(.*):)?(\\d{1,18})");

  private SourceLines() {}

  public static Answer source(Question question) {
    Matcher place = PLACE.matcher(question.arguments().get(0));
    String context = question.options().getOrDefault("--context", "3");
    if (!place.matches() || !context.matches("\\d{1,4}")) {
      throw new QueryException(
          "usage: source FILE:LINE [--context LINES], with fewer than 10000 lines");
    }
    Source source = find(question, Objects.requireNonNullElse(place.group(1), ""));
    long wanted = Long.parseLong(place.group(2));
    int reach = Integer.parseInt(context);
    List<Row> rows = new ArrayList<>();
    long last = 0;
    try (LineReader reader = new LineReader(source.open(), source.path())) {
      while (reader.next() && reader.number() <= wanted + reach) {
        question.checkpoint().run();
        last = reader.number();
        if (last >= wanted - reach) {
          rows.add(
              Row.of(
                  last,
                  last == wanted ? ">" : null,
                  GameLine.withoutSecrets(reader.text()),
                  source.path()));
        }
      }
    }
    if (wanted < 1 || last < wanted) {
      throw new QueryException(source.path() + " has no line " + wanted);
    }
    Answer answer = new Answer();
    rows.forEach(
        row ->
            answer.prose(
                String.format(
                    Locale.ROOT,
                    "%1s %" + (place.group(2).length() + 1) + "s  %s",
                    row.text(1),
                    row.text(0),
                    row.text(2))));
    return answer.data(new Table("source", COLUMNS, rows.stream()));
  }

  private static Source find(Question question, String typed) {
    List<Source> sources = question.recording().sources();
    String end = typed.replace("…", "").replace('\\', '/');
    List<Predicate<Source>> tests =
        List.of(
            source -> source.path().equals(typed),
            source -> ("/" + source.path().replace('\\', '/')).endsWith("/" + end),
            source ->
                question.events().streams().stream()
                    .anyMatch(
                        stream ->
                            stream.name().equals(typed) && stream.path().equals(source.path())),
            source -> source.path().replace('\\', '/').endsWith(end));
    for (Predicate<Source> test : tests) {
      List<Source> found = sources.stream().filter(test).toList();
      if (found.size() == 1) {
        return found.get(0);
      } else if (found.size() > 1) {
        throw new QueryException(
            "which input? " + QueryException.some(found.stream().map(Source::path).toList()));
      }
    }
    throw QueryException.unknown("input", typed, sources.stream().map(Source::path).toList());
  }
}
