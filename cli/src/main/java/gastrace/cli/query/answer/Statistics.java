package gastrace.cli.query.answer;

import static java.util.Comparator.reverseOrder;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import gastrace.cli.history.Key;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Row;
import gastrace.cli.query.table.Selection;
import gastrace.cli.query.table.Table;
import gastrace.rules.engine.Durations;
import gastrace.rules.engine.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rejection rates and round trips for each ability. */
public final class Statistics {
  public static final Columns COLUMNS =
      Columns.of(
          "ability activations rejected rejected_pct p50_ms p90_ms p99_ms rejected_p50_ms reasons",
          "accepted max_ms client");

  private Statistics() {}

  public static Answer stats(Question question) {

    Predicate<@Nullable String> isAsked = question.clientFilter();
    Map<String, List<Key>> byAbility =
        question
            .keys()
            .filter(key -> key.isActivation() && isAsked.test(key.client()))
            .collect(
                groupingBy(key -> requireNonNullElse(key.ability(), ""), TreeMap::new, toList()));
    int rejected = COLUMNS.indexOf("rejected");
    Stream<Row> rows =
        byAbility.entrySet().stream()
            .map(ability -> row(question, ability.getKey(), ability.getValue()))
            .sorted(
                Comparator.comparingInt(
                    row -> row.get(rejected) instanceof Integer count ? -count : 0));
    int matches = question.history().sessions().size();
    Selection rest = question.selection().without("client");
    return new Answer()
        .table(rest.apply(new Table("stats", COLUMNS, rows), question.clock()))
        .note(
            matches < 2
                ? null
                : "these are " + matches + " matches together; pick one with --match");
  }

  private static Row row(Question question, String ability, List<Key> keys) {
    List<Key> rejected = keys.stream().filter(Key::isRejected).toList();
    Figures figures = question.recording().outcome().result().figures().of(ability);
    // The analysis keeps its figures by ability alone, so a client's come from its keys.
    boolean whole = question.selection().only("client").filters().isEmpty();
    long accepted = keys.stream().filter(key -> "accepted".equals(key.verdict())).count();
    double rate =
        whole ? figures.rejectionRate() : (double) rejected.size() / (accepted + rejected.size());
    Durations trips = whole ? figures.roundTrip() : trips(keys);
    List<@Nullable String> clients =
        keys.stream().<@Nullable String>map(Key::client).distinct().toList();
    Map<String, Integer> reasons = new TreeMap<>();
    for (Key key : rejected) {
      String reason =
          requireNonNullElse(key.reason(), requireNonNullElse(key.check(), "not given"));
      reasons.merge(reason, 1, Integer::sum);
    }
    return Row.of(
        ability.isEmpty() ? null : ability,
        keys.size(),
        rejected.size(),
        // A log that prints only rejections has no rate.
        figures.activations() == 0 || Double.isNaN(rate)
            ? null
            : (Object) (Math.round(1000 * rate) / 10.0),
        percentile(trips, 50),
        percentile(trips, 90),
        percentile(trips, 99),
        percentile(whole ? figures.rejectedRoundTrip() : trips(rejected), 50),
        Question.tally(
            reasons.entrySet().stream().sorted(Map.Entry.comparingByValue(reverseOrder()))),
        accepted,
        percentile(trips, 100),
        clients.size() == 1 ? clients.get(0) : null);
  }

  private static Durations trips(List<Key> keys) {
    Durations trips = new Durations();
    keys.forEach(key -> trips.add(key.roundTrip()));
    return trips;
  }

  private static @Nullable Long percentile(Durations samples, int percent) {
    return Question.millis(samples.percentile(percent));
  }
}
