package gastrace.cli.report;

import gastrace.cli.gate.Baseline;
import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Budget;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.cli.gate.StaleEntry;
import gastrace.parsers.capture.JsonObject;
import gastrace.parsers.event.Tally;
import gastrace.parsers.event.WallClock;
import gastrace.parsers.ledger.KeyTotals;
import gastrace.parsers.ledger.MatchSummary;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Stream;

/** The whole outcome as one JSON object. */
public record JsonReport(Writer out) implements BatchReport {
  private static final int VERSION = 1;

  @Override
  public void finish(Outcome outcome) throws IOException {
    write(withOutcome(JsonObject.of("version", VERSION), outcome), outcome.upkeep().stale());
  }

  @Override
  public void finish(Batch batch) throws IOException {
    write(
        JsonObject.of("version", VERSION)
            .and("matches", batch.matches().stream().map(JsonReport::match))
            .and("ranking", batch.ranking().stream().map(JsonReport::ranked))
            .and("budgets", batch.pooled().stream().map(JsonReport::budget))
            .and("notices", batch.problemsOfAll()),
        batch.stale());
  }

  private void write(JsonObject report, List<StaleEntry> stale) throws IOException {
    report.and(
        "stale",
        stale.stream()
            .map(
                each ->
                    JsonFindings.of(each.entry())
                        .and("checked", each.checked())
                        .and("reason", each.reason().label())));
    JsonStyle.REPORT.writeLine(report, out);
  }

  private static JsonObject match(Checked match) {
    JsonObject start = JsonObject.of("match", match.id()).and("exit", match.exitCode());
    return match.outcome() != null
        ? withOutcome(start, match.outcome())
        : start
            .and("verdict", match.state())
            .and("error", match.failure())
            .and("findings", List.of());
  }

  private static JsonObject ranked(Batch.Ranked ranked) {
    return counted(ranked.worst().finding(), ranked.count())
        .and("baselined", ranked.worst().baselined())
        .and("matches", ranked.matches());
  }

  private static JsonObject withOutcome(JsonObject start, Outcome outcome) {

    JsonObject coverage = new JsonObject();
    outcome
        .result()
        .coverage()
        .forEach(
            (rule, its) ->
                coverage.and(
                    rule, JsonObject.of("state", its.state().label()).and("reason", its.reason())));
    return start
        .and("verdict", outcome.verdict().label())
        .and("doubt", outcome.doubt())
        .and("inputs", outcome.inputs().stream().map(JsonReport::input))
        .and("keys", keys(outcome.result().keys()))
        .and("perMatch", outcome.result().matches().stream().map(match -> perMatch(match, outcome)))
        .and("coverage", coverage)
        .and("findings", outcome.groups().stream().map(group -> finding(group, outcome)))
        .and("exempted", outcome.triage().exempted())
        .and("budgets", outcome.budgets().stream().map(JsonReport::budget))
        .and("notices", outcome.problems());
  }

  private static JsonObject keys(KeyTotals keys) {
    return JsonObject.of("total", keys.total())
        .and("accepted", keys.accepted())
        .and("rejected", keys.rejected());
  }

  /** The released totals are those of the whole input, so each match's stand beside them. */
  private static JsonObject perMatch(MatchSummary match, Outcome outcome) {
    List<FindingGroups.Group> groups = outcome.triage().within(match.number()).groups();
    return JsonObject.of("match", match.number())
        .and("start", WallClock.iso(match.start()))
        .and("keys", keys(match.keys()))
        .and("findings", groups.stream().map(group -> counted(group.worst(), group.count())));
  }

  private static JsonObject counted(Finding worst, long count) {
    return JsonFindings.of(Baseline.Entry.of(worst).withoutAbility()).and("count", count);
  }

  private static JsonObject budget(Budget.Spent budget) {
    return JsonObject.of("name", budget.name())
        .and("state", budget.state().label())
        .and("message", budget.message());
  }

  private static JsonObject input(Tally input) {
    return JsonObject.of("path", input.path())
        .and("format", input.format())
        .and("side", input.side())
        .and("engine", input.engine() == null ? null : input.engine().text())
        .and("lines", input.lines())
        .and("events", input.events())
        .and("unrecognised", input.unrecognised())
        .and("malformed", input.malformed());
  }

  private static JsonObject finding(FindingGroups.Group group, Outcome outcome) {
    Finding worst = group.worst();
    JsonObject names = new JsonObject();
    group.names().mostFrequentFirst().forEach(name -> names.and(name.getKey(), name.getValue()));
    Stream<Reported> occurrences = group.occurrences().stream().map(outcome.triage()::reported);
    return JsonObject.of("rule", worst.rule())
        .and("severity", worst.severity().label())
        .and("subject", worst.subject())
        .and("cause", worst.cause())
        .and("count", group.count())
        .andIf(outcome.isBaselined(group), "baselined", true)
        .and("remark", outcome.result().remark(worst))
        .andIf(group.names().size() > 0, "names", names)
        .and("occurrences", occurrences.map(each -> JsonFindings.of(each, null)));
  }
}
