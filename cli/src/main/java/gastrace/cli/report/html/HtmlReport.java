package gastrace.cli.report.html;

import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.cli.report.Report;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.model.Model;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** The findings and a timeline, as one file that needs no other. */
public final class HtmlReport implements Report {
  private final Writer out;
  private final List<MatchRecord> matches = new ArrayList<>();
  private final FindingRecords findings = new FindingRecords();

  public HtmlReport(Writer out) {
    this.out = out;
  }

  @Override
  public void onMatch(Model model) {
    Match match = model.match();
    MatchRecord record = new MatchRecord(match.session());
    matches.add(record);
    match.listen(record);
  }

  @Override
  public void occurrence(Reported reported) {
    // Matches are replayed one after another, and several may have the same session number.
    int match = matches.size() - 1;
    findings.add(reported, match, matches.get(match).keys().indexOf(reported.finding()));
  }

  @Override
  public void finish(Outcome outcome) throws IOException {
    Page page = Page.assemble();
    out.write(page.beforeData());
    PageData data = new PageData(out);
    data.open();
    Summary.write(data, outcome);
    findings.write(data, outcome);
    data.list("matches", matches, match -> match.write(data));
    data.finish();
    out.write(page.afterData());
  }
}
