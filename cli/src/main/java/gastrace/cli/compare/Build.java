package gastrace.cli.compare;

import static java.util.Objects.requireNonNull;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Gate;
import gastrace.cli.gate.Outcome;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * One side of a comparison.
 *
 * @param input as the user named it
 */
public record Build(String input, List<MatchSample> matches) {
  Map<Identity, Finding> findings() {
    Map<Identity, Finding> all = new LinkedHashMap<>();
    for (MatchSample match : matches) {
      match.findings().forEach((identity, worst) -> all.merge(identity, worst, MatchSample::worse));
    }
    return all;
  }

  /** What {@code check --match all} would conclude if it had found nothing. */
  Batch withoutFindings() {
    return batch(
        outcome -> {
          Gate gate = outcome.gate();
          return gate.judge(outcome.result(), gate.triage(), outcome.inputs(), outcome.leftOut());
        });
  }

  /** A sentence for all that was skipped, assumed or exempted, and for each doubt. */
  List<String> notices() {
    List<String> all = new ArrayList<>(batch(outcome -> outcome).problems());
    for (Checked match : withoutFindings().matches()) {
      // A match's own findings would hide that it is inconclusive.
      String fault = requireNonNull(match.outcome()).inputFault();
      if (fault != null) {
        all.add(match.named(fault));
      }
    }
    return all;
  }

  private Batch batch(UnaryOperator<Outcome> view) {
    List<Checked> checked = new ArrayList<>();
    for (MatchSample match : matches) {
      Object id = matches.size() == 1 ? "" : (Object) (checked.size() + 1);
      checked.add(new Checked(id, view.apply(match.outcome()), ""));
    }
    return Batch.of(checked);
  }

  static long activations(List<MatchSample> matches) {
    return matches.stream().mapToLong(match -> match.figures(null).activations()).sum();
  }

  String describe() {
    return "%s (%s, %s)"
        .formatted(
            input,
            Words.count(matches.size(), "match"),
            Words.count(activations(matches), "activation"));
  }
}
