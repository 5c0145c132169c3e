package gastrace.cli.query.table;

import gastrace.cli.history.Session;
import gastrace.parsers.event.TraceStream;
import gastrace.rules.engine.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One cell for each column: text, a number, a boolean, or null for unknown. */
public final class Row {
  private final IntFunction<@Nullable Object> cells;

  /** The cells are worked out when they are asked for, so that a filter pays only for its own. */
  public Row(IntFunction<@Nullable Object> cells) {
    this.cells = cells;
  }

  public static Row of(@Nullable Object... cells) {
    return new Row(column -> cells[column]);
  }

  public @Nullable Object get(int column) {
    Object cell = cells.apply(column);
    return cell instanceof Session session
        ? (Object) session.number()
        : cell instanceof TraceStream stream ? stream.name() : cell;
  }

  /** A cell may hold a stream, and then shows its name. These are its other names. */
  List<String> aliases(int column) {
    return cells.apply(column) instanceof TraceStream stream ? stream.aliases() : List.of();
  }

  /** A session's cell shows its number, which several matches may share, and holds the session. */
  @Nullable Session session(int column) {
    return column >= 0 && cells.apply(column) instanceof Session session ? session : null;
  }

  /** Empty for unknown. */
  public String text(int column) {
    return text(get(column));
  }

  public static String text(@Nullable Object cell) {
    if (cell instanceof Float number) {
      return Words.value(number);
    } else if (cell instanceof Double number && Double.isFinite(number)) {
      return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    return cell == null ? "" : cell.toString();
  }

  /** Numbers by size, then text by the alphabet, then unknowns. */
  static int compare(@Nullable Object one, @Nullable Object other) {
    if (one instanceof Number first && other instanceof Number second) {
      return Double.compare(first.doubleValue(), second.doubleValue());
    }
    int byKind = Integer.compare(rank(one), rank(other));
    return byKind != 0 ? byKind : text(one).compareToIgnoreCase(text(other));
  }

  private static int rank(@Nullable Object cell) {
    return cell instanceof Number ? 0 : cell != null ? 1 : 2;
  }
}
