package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Checked;
import gastrace.rules.engine.Finding;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The HTML report over many matches: a page without scripts that links to one for each match.
 *
 * @param file where the index will be
 */
public record HtmlIndex(Writer out, Path file) implements BatchReport {
  private static final String HEAD =
      """
      <!doctype html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>gastrace</title>
      <style>
      :root { color-scheme: light dark; font: 14px/1.5 system-ui, sans-serif; }
      body { margin: 2em; }
      table { border-collapse: collapse; }
      th, td { padding: .3em 1em .3em 0; border-bottom: 1px solid #8886; text-align: left; vertical-align: top; }
      </style>
      </head>
      <body>
      """;

  /** Beside the index: {@code report.html} has {@code report-1.html} for its first match. */
  public Path page(int number) {
    String stem = String.valueOf(file.getFileName()).replaceFirst("(?i)\\.html?$", "");
    return file.resolveSibling(stem + "-" + number + ".html");
  }

  @Override
  public void finish(Batch batch) throws IOException {
    Map<String, String> links = new HashMap<>();
    StringBuilder matches = new StringBuilder();
    for (int i = 0; i < batch.matches().size(); i++) {
      Checked match = batch.matches().get(i);
      String name = text(match.name());
      String address = SarifReport.uri(String.valueOf(page(i + 1).getFileName()));
      String link = match.outcome() == null ? name : "<a href=\"" + address + "\">" + name + "</a>";
      links.put(match.name(), link);
      matches.append(row(link, match.state(), text(Prose.totals(match))));
    }
    VerdictLine verdict = VerdictLine.of(batch);
    out.write(HEAD + "<h1>gastrace: " + verdict.verdict().name() + "</h1>\n");
    out.write("<p>" + text(verdict.sentence()) + "</p>\n");
    table(
        "Findings",
        List.of("Severity", "Rule", "Finding", "Seen", "Matches"),
        batch.newFirst().stream()
            .map(ranked -> finding(ranked, batch, links))
            .collect(Collectors.joining()));
    table("Matches", List.of("Match", "Verdict", "Totals"), matches.toString());
    table(
        "Notes",
        List.of(),
        batch.problems().stream().map(each -> row(text(each))).collect(Collectors.joining()));
    out.write("</body>\n</html>\n");
  }

  private static String finding(Batch.Ranked ranked, Batch batch, Map<String, String> links) {
    Finding worst = ranked.worst().finding();
    return row(
        ranked.worst().baselined() ? "baselined" : "<b>" + worst.severity().label() + "</b>",
        text(worst.rule()),
        text(worst.message()),
        Prose.spread(ranked, batch),
        ranked.matches().stream().map(links::get).collect(Collectors.joining(", ")));
  }

  private void table(String title, List<String> columns, String rows) throws IOException {
    if (!rows.isEmpty()) {
      out.write("<h2>" + title + "</h2>\n<table>\n");
      out.write(
          columns.isEmpty() ? "" : "<tr><th>" + String.join("</th><th>", columns) + "</th></tr>\n");
      out.write(rows + "</table>\n");
    }
  }

  private static String row(String... cells) {
    return Stream.of(cells).collect(Collectors.joining("</td><td>", "<tr><td>", "</td></tr>\n"));
  }

  private static String text(String text) {
    return JunitReport.escape(Plain.text(text));
  }
}
