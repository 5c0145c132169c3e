package gastrace.cli.report.html;

import gastrace.cli.gate.Outcome;
import gastrace.cli.report.Switches;
import gastrace.parsers.capture.JsonObject;
import gastrace.parsers.event.Tally;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Result;
import java.util.Map;

/** The verdict, the totals, and everything that limits them. */
final class OutcomeData {
  private OutcomeData() {}

  static JsonObject of(Outcome outcome) {
    Result result = outcome.result();
    return JsonObject.of("verdict", outcome.verdict().label())
        .and("objections", outcome.objections())
        // An inconclusive run has its doubt among the objections.
        .and("doubt", outcome.verdict() == Outcome.Verdict.INCONCLUSIVE ? null : outcome.doubt())
        .and("keys", result.keys().total())
        .and("accepted", result.keys().accepted())
        .and("showsAcceptances", result.keys().showsAcceptances())
        .and("rejected", result.keys().rejected())
        .and("roundTrip", PageData.time(result.roundTrip()))
        .and("switches", Switches.adviceOn(outcome))
        .and("notices", outcome.problems())
        .and("coverage", result.coverage().entrySet().stream().map(OutcomeData::coverage))
        .and("inputs", outcome.inputs().stream().map(OutcomeData::input));
  }

  private static JsonObject coverage(Map.Entry<String, Coverage> rule) {
    return JsonObject.of("rule", rule.getKey())
        .and("state", rule.getValue().state().label())
        .and("reason", rule.getValue().reason());
  }

  private static JsonObject input(Tally input) {
    return JsonObject.of("path", input.path())
        .and("format", input.format())
        .and("engine", input.engine() == null ? null : input.engine().text())
        .and("events", input.events());
  }
}
