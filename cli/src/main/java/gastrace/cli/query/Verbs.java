package gastrace.cli.query;

import gastrace.cli.query.answer.AttributeList;
import gastrace.cli.query.answer.KeyList;
import gastrace.cli.query.history.Field;
import gastrace.cli.query.table.QueryException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The command table. */
final class Verbs {
  private static final List<String> AT = List.of("--at");

  static final List<Verb> ALL =
      List.of(
          new Verb(
              "keys",
              "Each key that a client made, and how it ended",
              KeyList.COLUMNS,
              null,
              List.of(),
              List.of("keys verdict=rejected"),
              KeyList::keys),
          new Verb(
              "attrs [NAME]",
              "Every attribute on every stream, at the end or --at TIME",
              AttributeList.COLUMNS,
              Field.ATTRIBUTE,
              AT,
              List.of("attrs --at 4.5"),
              AttributeList::attrs));

  private Verbs() {}

  static List<String> names() {
    return ALL.stream().map(Verb::name).toList();
  }

  static @Nullable Verb find(String name) {
    return ALL.stream().filter(verb -> verb.name().equalsIgnoreCase(name)).findFirst().orElse(null);
  }

  static Verb named(String name) {
    Verb verb = find(name);
    if (verb == null) {
      throw QueryException.unknown("command", name, names());
    }
    return verb;
  }
}
