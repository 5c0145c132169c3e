package gastrace.cli.report.html;

import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.cli.history.Events;
import gastrace.cli.history.History;
import gastrace.cli.history.Session;
import gastrace.cli.report.Report;
import gastrace.parsers.model.Model;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The findings and a timeline, as one file that needs no other. */
public final class HtmlReport implements Report {
  private final Writer out;
  private final History history = new History(List.of());
  private final FindingData findings = new FindingData();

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
    Events events = history.events();
    List<Session> sessions = history.sessions();
    List<KeyData> keys = sessions.stream().map(session -> new KeyData(events, session)).toList();
    PageTemplate page = PageTemplate.assemble();
    out.write(page.beforeData());
    PageData data = new PageData(out);
    data.open();
    OutcomeData.write(data, outcome);
    findings.write(
        data,
        outcome,
        (finding, match) -> keys.get(match).indexOf(history.keyOf(finding, sessions.get(match))));
    data.objects(
        "matches",
        sessions,
        session -> {
          data.field("number").number(session.match());
          data.field("clockAtZero").time(session.wallClockAtZero());
          keys.get(sessions.indexOf(session)).write(data);
          data.objects(
              "streams", session.streams(), stream -> new StreamData(events, stream).write(data));
        });
    data.finish();
    out.write(page.afterData());
  }
}
