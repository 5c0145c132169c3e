package gastrace.rules.engine;

import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.Tally;
import gastrace.parsers.ledger.KeyTotals;
import gastrace.parsers.ledger.MatchSummary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an analysis learned, apart from its findings.
 *
 * @param coverage of each rule that ran
 * @param damaged for each rule that lost coverage because an input is damaged, the reason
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
    Map<String, String> damaged,
    Map<String, Map<String, String>> remarks,
    AbilityFigures figures,
    double roundTrip,
    int sessions,
    List<MatchSummary> matches,
    List<String> mismatches,
    List<String> notices,
    @Nullable EngineVersion engine,
    boolean fromLog) {

  /** Lowers every rule's coverage if an input as a whole cannot be trusted. */
  public Result given(List<Tally> inputs) {
    Map<String, Coverage> lowered = new LinkedHashMap<>(coverage);
    Map<String, String> reasons = new HashMap<>(damaged);
    for (Tally input : inputs) {
      List<String> faults = new ArrayList<>(input.reasonsNotToPass());
      if (input.poorlyUnderstood()) {
        faults.add("over a third of the ability lines in " + input.path() + " could not be read");
      }
      for (String fault : faults) {
        lowered.replaceAll((rule, known) -> known.and(Coverage.partial(fault)));
        coverage.keySet().forEach(rule -> reasons.putIfAbsent(rule, fault));
      }
    }
    return new Result(
        keys,
        lowered,
        reasons,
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
