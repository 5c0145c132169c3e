package gastrace.rules.engine;

import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.Tally;
import gastrace.parsers.ledger.KeyTotals;
import gastrace.parsers.ledger.MatchSummary;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an analysis learned, apart from its findings.
 *
 * @param coverage of each rule that ran
 * @param remarks by rule, then by subject
 * @param roundTrip the median over the clients, in seconds; NaN if none could be timed
 * @param matches those that were analysed, in the order of their numbers
 * @param mismatches a sentence for each input that is from another match
 * @param engine the version whose behaviour was assumed, if any stream gave one
 * @param fromLog whether any stream came from an engine log, or no stream came at all
 */
public record Result(
    KeyTotals keys,
    Map<String, Coverage> coverage,
    Map<String, Map<String, String>> remarks,
    AbilityFigures figures,
    double roundTrip,
    int sessions,
    List<MatchSummary> matches,
    List<String> mismatches,
    List<String> notices,
    @Nullable EngineVersion engine,
    boolean fromLog) {

  /**
   * Lowers full coverage to partial if so much of an input was unreadable that its silence proves
   * nothing.
   */
  public Result given(List<Tally> inputs) {
    Map<String, Coverage> lowered = new LinkedHashMap<>(coverage);
    for (Tally input : inputs) {
      if (input.poorlyUnderstood()) {
        lowered.replaceAll(
            (rule, known) ->
                known.and(
                    Coverage.partial(
                        "over a third of the ability lines in "
                            + input.path()
                            + " could not be read")));
      }
    }
    return new Result(
        keys,
        lowered,
        remarks,
        figures,
        roundTrip,
        sessions,
        matches,
        mismatches,
        notices,
        engine,
        fromLog);
  }

  public @Nullable String remark(Finding finding) {
    return remarks.getOrDefault(finding.rule(), Map.of()).get(finding.subject());
  }
}
