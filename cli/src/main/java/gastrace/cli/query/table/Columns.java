package gastrace.cli.query.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The names of a table's columns.
 *
 * @param shown how many of the first are for people; CSV and JSON have the rest too
 */
public record Columns(List<String> names, int shown, Set<String> alsoShown) {
  public Columns(List<String> names, int shown) {
    this(names, shown, Set.of());
  }

  /** For a column that people want, but that must stay behind the rest in CSV. */
  public Columns alsoShowing(String name) {
    return new Columns(names, shown, Set.of(name));
  }

  /** The indexes of the columns for people. Those that are also shown follow the time. */
  List<Integer> forPeople() {
    List<Integer> indexes = new ArrayList<>(IntStream.range(0, shown).boxed().toList());
    alsoShown.forEach(name -> indexes.add(names.indexOf("time") + 1, indexOf(name)));
    return indexes;
  }

  /** Those that hold a time on the match's timeline. */
  static final Set<String> TIMES = Set.of("time", "until", "client_end", "server_end", "resolved");

  /** From names between spaces: those for people, and the rest. */
  public static Columns of(String shown, String rest) {
    return new Columns(
        List.of((shown + " " + rest).strip().split(" ", -1)), shown.split(" ", -1).length);
  }

  public static Columns of(List<String> names) {
    return new Columns(names, names.size());
  }

  /** Whatever the case of the name. */
  public int indexOf(String name) {
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).equalsIgnoreCase(name)) {
        return i;
      }
    }
    throw QueryException.unknown("column", name, names);
  }
}
