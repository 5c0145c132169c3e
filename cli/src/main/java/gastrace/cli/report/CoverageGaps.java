package gastrace.cli.report;

import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.RuleInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says, in a few sentences, which rules an input could not cover. */
final class CoverageGaps {
  /**
   * With more reasons than this, the further rules are only named: a log has one for nearly each.
   */
  private static final int FEW_REASONS = 2;

  private CoverageGaps() {}

  static List<String> sentences(Map<String, Coverage> coverage) {
    Map<Coverage, List<String>> rulesByGap = new LinkedHashMap<>();
    List<String> own = new ArrayList<>();
    coverage.forEach(
        (rule, gap) -> {
          if (rule.startsWith(RuleInfo.PROJECT_PREFIX)) {
            // One that was only partly checked has a notice.
            if (gap.state() == Coverage.State.NONE) {
              own.add(sentence(gap.state(), List.of(rule), gap.reason()));
            }
          } else if (!gap.isFull()) {
            rulesByGap.computeIfAbsent(gap, unused -> new ArrayList<>()).add(rule);
          }
        });
    Set<String> core = new HashSet<>();
    List<String> aboutPrediction = new ArrayList<>();
    for (RuleInfo rule : Catalog.infos()) {
      if (rule.needsPrediction() && coverage.containsKey(rule.name())) {
        aboutPrediction.add(rule.name());
      }
      if (rule.isCore()) {
        core.add(rule.name());
      }
    }
    List<String> sentences = new ArrayList<>();
    Map<Coverage.State, List<String>> further = new EnumMap<>(Coverage.State.class);
    rulesByGap.forEach(
        (gap, rules) -> {
          if (rulesByGap.size() > FEW_REASONS && Collections.disjoint(rules, core)) {
            further.computeIfAbsent(gap.state(), unused -> new ArrayList<>()).addAll(rules);
          } else {
            boolean all = rules.size() > 1 && rules.containsAll(aboutPrediction);
            sentences.add(
                sentence(
                    gap.state(),
                    all ? List.of("every rule about prediction") : rules,
                    gap.reason()));
          }
        });
    further.forEach(
        (state, rules) ->
            sentences.add(sentence(state, rules, "gastrace explain RULE says what each needs")));
    sentences.addAll(own);
    return sentences;
  }

  private static String sentence(Coverage.State state, List<String> rules, String reason) {
    return (state == Coverage.State.NONE ? "Not checked: " : "Partly checked: ")
        + String.join(", ", rules)
        + " ("
        + reason
        + ")";
  }
}
