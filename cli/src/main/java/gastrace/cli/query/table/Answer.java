package gastrace.cli.query.table;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a command says, before it is given a format. */
public final class Answer {
  /** One piece of an answer. */
  public sealed interface Part {}

  /** A line for people, whose facts the tables hold too. */
  public record Prose(String text) implements Part {}

  /** What the tables cannot show. CSV and JSON send it to standard error. */
  public record Note(String lead, String text) implements Part {}

  /** A table, which is left out for people if prose says the same. */
  public record Rows(Table table, boolean forPeople) implements Part {}

  private final List<Part> parts = new ArrayList<>();

  public Answer prose(String text) {
    parts.add(new Prose(text));
    return this;
  }

  /** Nothing is added for null. */
  public Answer note(@Nullable String text) {
    if (text != null) {
      parts.add(new Note("note: ", text));
    }
    return this;
  }

  /** A note that is the answer itself. */
  public Answer verdict(String text) {
    parts.add(new Note("", text));
    return this;
  }

  public Answer table(Table table) {
    parts.add(new Rows(table, true));
    return this;
  }

  /** Adds a table for CSV and JSON only. */
  public Answer data(Table table) {
    parts.add(new Rows(table, false));
    return this;
  }

  public List<Part> parts() {
    return parts;
  }

  public List<Table> tables() {
    return parts.stream()
        .filter(Rows.class::isInstance)
        .map(part -> ((Rows) part).table())
        .toList();
  }

  public List<String> notes() {
    return parts.stream().filter(Note.class::isInstance).map(part -> ((Note) part).text()).toList();
  }
}
