package gastrace.cli.compare;

import gastrace.cli.report.Markdown;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** A comparison for a job summary or a pull request: what changed, and the rest folded away. */
final class MarkdownComparison {
  private MarkdownComparison() {}

  static void write(Comparison comparison, Writer out) throws IOException {
    out.write("## gastrace compare: " + comparison.verdict().label() + "\n\n");
    out.write(comparison.summary() + "\n\n");
    out.write("Before: " + Markdown.text(comparison.before().describe()));
    out.write(". After: " + Markdown.text(comparison.after().describe()) + ".\n\n");
    for (Change change : Change.values()) {
      List<String> items = items(comparison, change);
      if (change == Change.SAME) {
        fold("Findings with no proven change", Markdown.list(items), out);
      } else if (!items.isEmpty()) {
        String words = change.words();
        out.write("### " + Character.toUpperCase(words.charAt(0)) + words.substring(1) + "\n\n");
        out.write(Markdown.list(items) + "\n");
      }
    }
    fold("Measures for each ability", table(comparison), out);
    if (!comparison.notices().isEmpty()) {
      out.write("### Notices\n\n" + Markdown.list(comparison.notices()));
    }
  }

  private static List<String> items(Comparison comparison, Change change) {
    List<String> items = new ArrayList<>();
    for (FindingChange finding : comparison.findings()) {
      if (finding.change() == change) {
        items.add(
            finding.title()
                + ": "
                + finding.counts()
                + (change.isRegression()
                    ? ". " + finding.example().message() + " (" + finding.place() + ")"
                    : ""));
      }
    }
    for (MeasureChange measure : comparison.measures()) {
      if (measure.change() == change && change != Change.SAME) {
        items.add(measure.title() + ": " + measure.values());
      }
    }
    return items;
  }

  private static String table(Comparison comparison) {
    List<List<String>> rows = MeasureTable.rows(comparison);
    return rows.isEmpty()
        ? ""
        : Markdown.table(MeasureTable.headings(), rows.stream())
            + "\n"
            + MeasureTable.LEGEND
            + "\n";
  }

  private static void fold(String title, String body, Writer out) throws IOException {
    if (!body.isEmpty()) {
      out.write("<details><summary>" + title + "</summary>\n\n" + body + "\n</details>\n\n");
    }
  }
}
