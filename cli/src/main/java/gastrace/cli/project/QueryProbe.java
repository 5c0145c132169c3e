package gastrace.cli.project;

import gastrace.cli.gate.RuleSet;
import gastrace.cli.query.Listing;
import gastrace.cli.query.table.Filter;
import gastrace.cli.query.table.QueryException;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A rule that finds nothing. Its coverage says whether an empty answer to a query proves anything.
 */
public final class QueryProbe extends PatternRule {

  private QueryProbe(RuleInfo info, List<EventPattern> patterns) {
    super(info, patterns);
  }

  /**
   * The probe for a listing.
   *
   * @throws QueryException if its rows do not come from events, or its filters can never match
   */
  public static RuleSet.Added of(String name, Listing listing) {
    List<String> kinds = listing.kinds();
    if (kinds == null) {
      throw new QueryException(
          "--expect-none cannot tell what an empty answer to "
              + listing.verb()
              + " proves. Use a listing such as events, keys or findings");
    }
    List<EventPattern> patterns = new ArrayList<>();
    if (kinds.isEmpty()) {
      patterns.add(pattern(listing.filters().stream().filter(filter -> !filter.namesTimeOfDay())));
    }
    for (String kind : kinds) {
      List<Filter> own = Listing.of("events " + kind).filters();
      boolean oneSide = own.stream().anyMatch(filter -> filter.column().equals("side"));
      patterns.add(
          pattern(
              Stream.concat(
                  own.stream(),
                  listing.filters().stream().flatMap(filter -> implied(filter, oneSide)))));
    }
    RuleInfo info =
        new RuleInfo(name, "", Severity.NOTE, RuleInfo.Rank.PROJECT, true, null, List.of());
    return new RuleSet.Added(info, "", () -> new QueryProbe(info, patterns));
  }

  /** What another command's filter asks of the events behind its rows. */
  private static Stream<Filter> implied(Filter filter, boolean oneSide) {
    return switch (filter.column()) {
      case "stream" -> oneSide ? Stream.empty() : Stream.of(filter);
      case "actor" -> Stream.of(filter);
      case "base", "rebuilt", "modifiers" -> Stream.of(new Filter("base", "=", "*"));
      default -> Stream.empty();
    };
  }

  private static EventPattern pattern(Stream<Filter> chosen) {
    List<Filter> filters = chosen.toList();
    return new EventPattern(
        filters.stream()
            .map(filter -> filter.column() + filter.operator() + filter.value())
            .collect(Collectors.joining(" ")),
        filters);
  }
}
