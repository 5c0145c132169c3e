package gastrace.cli.report.html;

import gastrace.cli.gate.Outcome;
import gastrace.cli.report.Switches;
import gastrace.rules.engine.Result;
import java.io.IOException;

/** The verdict, the totals, and everything that limits them. */
final class OutcomeData {
  private OutcomeData() {}

  static void write(PageData data, Outcome outcome) throws IOException {
    Result result = outcome.result();
    data.field("verdict").text(outcome.verdict().label());
    data.list("objections", outcome.objections(), data::text);
    // An inconclusive run has its doubt among the objections.
    data.field("doubt")
        .text(outcome.verdict() == Outcome.Verdict.INCONCLUSIVE ? null : outcome.doubt());
    data.field("keys").number(result.keys().total());
    data.field("accepted").number(result.keys().accepted());
    data.field("showsAcceptances").flag(result.keys().showsAcceptances());
    data.field("rejected").number(result.keys().rejected());
    data.field("roundTrip").time(result.roundTrip());
    data.list("switches", Switches.adviceOn(outcome), data::text);
    data.list("notices", outcome.problems(), data::text);
    data.objects(
        "coverage",
        result.coverage().entrySet(),
        rule -> {
          data.field("rule").text(rule.getKey());
          data.field("state").text(rule.getValue().state().label());
          data.field("reason").text(rule.getValue().reason());
        });
    data.objects(
        "inputs",
        outcome.inputs(),
        input -> {
          data.field("path").text(input.path());
          data.field("format").text(input.format());
          data.field("engine").text(input.engine() == null ? null : input.engine().text());
          data.field("events").number(input.events());
        });
  }
}
