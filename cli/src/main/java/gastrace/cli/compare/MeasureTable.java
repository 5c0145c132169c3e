package gastrace.cli.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The measures for people: a row for each ability, and a column for each measure. */
final class MeasureTable {
  static final String LEGEND =
      "Times are medians. ? means too few samples to tell; chance explains any other unmarked difference.";

  private MeasureTable() {}

  static List<String> headings() {
    List<String> headings = new ArrayList<>(List.of("ability", "activations"));
    for (Measure measure : Measure.values()) {
      headings.add(measure.heading());
    }
    return headings;
  }

  static List<List<String>> rows(Comparison comparison) {
    Map<@Nullable String, List<String>> rows = new LinkedHashMap<>();
    for (MeasureChange each : comparison.measures()) {
      Measure.Pair pair = each.pair();
      List<String> row =
          rows.computeIfAbsent(
              pair.ability(),
              unused -> new ArrayList<>(Collections.nCopies(headings().size(), "")));
      row.set(0, pair.ability() == null ? "all" : pair.ability());
      if (pair.measure() == Measure.REJECTION_RATE) {
        row.set(1, pair.before().samples() + " -> " + pair.after().samples());
      }
      row.set(headings().indexOf(pair.measure().heading()), each.cell());
    }
    return List.copyOf(rows.values());
  }
}
