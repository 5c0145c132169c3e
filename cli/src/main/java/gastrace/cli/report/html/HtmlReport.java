package gastrace.cli.report.html;

import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.cli.history.History;
import gastrace.cli.history.Session;
import gastrace.cli.report.Report;
import gastrace.parsers.capture.JsonObject;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Tolerance;
import gastrace.rules.engine.Finding;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The findings and a timeline, as one file that needs no other. */
public final class HtmlReport implements Report {
  private final Writer out;
  private final History history = new History(List.of());
  private final PageData data = new PageData();
  private final FindingData findings = new FindingData(data);

  public HtmlReport(Writer out) {
    this.out = out;
  }

  @Override
  public void onMatch(Model model) {
    history.record(model);
  }

  @Override
  public void occurrence(Reported reported) {
    // Matches are replayed one after another, and several may have the same session number.
    findings.add(reported, history.sessions().size() - 1);
  }

  @Override
  public void finish(Outcome outcome) throws IOException {
    List<Session> sessions = history.sessions();
    List<KeyData> keys =
        sessions.stream().map(session -> new KeyData(history.events(), session, data)).toList();
    ToIntBiFunction<Finding, Integer> keyIndex =
        (finding, match) -> keys.get(match).indexOf(history.keyOf(finding, sessions.get(match)));
    Stream<JsonObject> matches =
        IntStream.range(0, sessions.size()).mapToObj(i -> match(sessions.get(i), keys.get(i)));
    Tolerance tolerance = history.tolerance();
    PageTemplate page = PageTemplate.assemble();
    out.write(page.beforeData());
    data.write(
        OutcomeData.of(outcome)
            .and("tolerance", List.of(tolerance.absolute(), tolerance.relative()))
            .and("findings", findings.all(outcome, keyIndex))
            .and("matches", matches),
        out);
    out.write(page.afterData());
  }

  private JsonObject match(Session session, KeyData keys) {
    return JsonObject.of("number", session.match())
        .and("clockAtZero", PageData.time(session.wallClockAtZero()))
        .and("keys", keys.all())
        .and(
            "streams",
            session.streams().stream().map(each -> new StreamData(history.events(), each).all()));
  }
}
