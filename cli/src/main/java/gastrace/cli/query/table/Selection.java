package gastrace.cli.query.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What every listing can be asked: filter, count, sort, cut short and choose columns, in that
 * order.
 *
 * @param sort column names, with a minus before those that descend
 */
public record Selection(
    List<Filter> filters, List<String> by, List<String> sort, long limit, List<String> columns) {
  /** Sorting and counting hold their rows, which must fit beside the history. */
  private static final int MAX_HELD = 250_000;

  public Selection withoutFilters() {
    return new Selection(List.of(), by, sort, limit, columns);
  }

  /** With the filters on one column alone. */
  public Selection only(String column) {
    return keeping(filter -> filter.column().equals(column));
  }

  public Selection without(String column) {
    return keeping(filter -> !filter.column().equals(column));
  }

  private Selection keeping(Predicate<Filter> kept) {
    return new Selection(filters.stream().filter(kept).toList(), by, sort, limit, columns);
  }

  /** The filters as one test. */
  public Predicate<Row> test(Columns of, TraceClock clock) {
    Predicate<Row> all = row -> true;
    int zone = clock.zoneOf(filters);
    for (Filter filter : filters) {
      all = all.and(filter.on(of, clock.sessions(), zone));
    }
    return all;
  }

  public Table apply(Table table, TraceClock clock) {
    Table result = table.withRows(table.rows().filter(test(table.columns(), clock)));
    result = by.isEmpty() ? result : counted(result);
    result = result.withRows((sort.isEmpty() ? result.rows() : sorted(result)).limit(limit));
    return columns.isEmpty() ? result : narrowed(result);
  }

  private Table counted(Table table) {
    int[] indexes = by.stream().mapToInt(table.columns()::indexOf).toArray();
    Map<List<@Nullable Object>, Long> counts = new LinkedHashMap<>();
    table
        .rows()
        .forEachOrdered(
            row -> {
              List<@Nullable Object> group = new ArrayList<>();
              for (int index : indexes) {
                group.add(row.get(index));
              }
              counts.merge(group, 1L, Long::sum);
              checkHeld(counts.size(), "groups to count. Add a filter");
            });
    List<String> names =
        new ArrayList<>(Arrays.stream(indexes).mapToObj(table.columns().names()::get).toList());
    names.add(names.contains("count") ? "rows" : "count");
    Stream<Row> rows =
        counts.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .map(
                group ->
                    new Row(i -> i < indexes.length ? group.getKey().get(i) : group.getValue()));
    return new Table(table.name(), Columns.of(names), rows);
  }

  private Stream<Row> sorted(Table table) {
    Comparator<Row> order =
        sort.stream()
            .map(name -> order(table.columns(), name))
            .reduce(Comparator::thenComparing)
            .orElseThrow();
    List<Row> held = new ArrayList<>();
    table
        .rows()
        .forEachOrdered(
            row -> {
              held.add(row);
              if (held.size() / 2 > Math.max(limit, 1000)
                  || (held.size() > MAX_HELD && limit <= MAX_HELD / 2)) {
                held.sort(order);
                held.subList((int) limit, held.size()).clear();
              }
              checkHeld(held.size(), "rows to sort. Add a filter or --limit");
            });
    held.sort(order);
    return held.stream();
  }

  /** Unknowns come last in either direction. */
  private static Comparator<Row> order(Columns of, String name) {
    boolean descending = name.startsWith("-");
    int index = of.indexOf(descending ? name.substring(1) : name);
    return (one, other) -> {
      Object first = one.get(index);
      Object second = other.get(index);
      return descending && first != null && second != null
          ? Row.compare(second, first)
          : Row.compare(first, second);
    };
  }

  private static void checkHeld(int count, String problem) {
    if (count > MAX_HELD) {
      throw new QueryException(
          "there are over " + MAX_HELD + " " + problem + ", or export the table");
    }
  }

  private Table narrowed(Table table) {
    List<String> names = columns.equals(List.of("all")) ? table.columns().names() : columns;
    int[] indexes = names.stream().mapToInt(table.columns()::indexOf).toArray();
    return new Table(
        table.name(),
        Columns.of(Arrays.stream(indexes).mapToObj(table.columns().names()::get).toList()),
        table.rows().map(row -> new Row(column -> row.get(indexes[column]))));
  }
}
