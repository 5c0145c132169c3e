package gastrace.cli.query.table;

import gastrace.cli.report.Spelling;
import gastrace.rules.engine.Words;
import java.util.Collection;

/** A command that cannot be answered as it was typed. The message says what to change. */
public sealed class QueryException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int MAX_LISTED = 20;

  /** A name from the game that the trace lacks, perhaps because it cannot show such names. */
  public static final class Unnamed extends QueryException {
    private static final long serialVersionUID = 1L;

    public Unnamed(String what, String name, Collection<String> known) {
      super(String.valueOf(unknown(what, name, known).getMessage()));
    }
  }

  public QueryException(String message) {
    super(message);
  }

  /** For a name that is not one of {@code known}; suggests the nearest. */
  public static QueryException unknown(String what, String name, Collection<String> known) {
    return new QueryException(
        Spelling.unknown(
            what,
            name,
            known,
            known.isEmpty() ? "There is none here." : "Choose from: " + some(known)));
  }

  /** The first few of a list that may be long. */
  public static String some(Collection<String> names) {
    return Words.some(names, MAX_LISTED);
  }
}
