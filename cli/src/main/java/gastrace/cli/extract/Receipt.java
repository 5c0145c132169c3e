package gastrace.cli.extract;

import static gastrace.rules.engine.Words.count;

import gastrace.rules.engine.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells the user what an extract holds. It has the original names, and is not in the zip file. */
public final class Receipt {
  private Receipt() {}

  /** {@code wanted} is the finding that was asked for, if one was. */
  public static List<String> of(
      Extract extract, String zip, List<Finding> findings, @Nullable Finding wanted) {
    List<String> lines = new ArrayList<>();
    lines.add("Wrote " + zip + ", with " + extent(extract.windows()) + ".");
    for (Part part : extract.parts()) {
      lines.add(
          "  %s: %d of the %s of %s%s"
              .formatted(
                  part.entry,
                  part.linesKept,
                  count(part.linesRead, "line"),
                  part.source,
                  part.hasEarlierValues ? ", with earlier values, tags and effects" : ""));
    }
    if (wanted != null) {
      lines.add(
          "Checked: it still gives finding %d, %s for %s."
              .formatted(findings.indexOf(wanted) + 1, wanted.rule(), wanted.subject()));
    } else {
      List<Finding> within = findings.stream().filter(each -> isWithin(each, extract)).toList();
      long kept = within.stream().filter(extract.surviving()::contains).count();
      lines.add(
          "Checked: it still gives %d of the %s of that time."
              .formatted(kept, count(within.size(), "finding")));
    }
    if (!extract.added().isEmpty()) {
      lines.add(
          "It also gives %s that the input does not (%s). Tell its reader to ignore that."
              .formatted(
                  count(extract.added().size(), "finding"),
                  extract.added().stream()
                      .map(Finding::rule)
                      .distinct()
                      .collect(Collectors.joining(", "))));
    }
    extract
        .sides()
        .forEach(
            (entry, side) ->
                lines.add("Read it with --" + side.label() + " " + zip + "!/" + entry));
    lines.add(extract.redacted() ? redaction(extract.parts()) : NOT_REDACTED);
    return lines;
  }

  private static final String NOT_REDACTED =
      "Not redacted: it holds your game's names, and may hold command lines and addresses. --redact removes them.";

  private static String redaction(List<Part> parts) {
    return "Redacted: names are replaced, but numbers and times are not. Dropped %s of other log categories, %s not understood, and %s."
        .formatted(
            count(parts.stream().mapToLong(part -> part.otherCategories).sum(), "line"),
            count(parts.stream().mapToLong(part -> part.notUnderstood).sum(), "line"),
            count(parts.stream().mapToLong(part -> part.droppedFields).sum(), "capture field"));
  }

  private static boolean isWithin(Finding finding, Extract extract) {
    return extract.windows().stream()
        .anyMatch(
            window ->
                window.session().match() == finding.match()
                    && (window.isWhole()
                        || (finding.time() >= window.from() && finding.time() <= window.to())));
  }

  private static String extent(List<Window> windows) {
    Window window = windows.get(0);
    if (windows.stream().allMatch(Window::isWhole)) {
      return windows.size() == 1
          ? "the whole of match " + window.session().match()
          : "the whole of " + windows.size() + " matches";
    }
    return "match %d from %s to %s"
        .formatted(
            window.session().match(), at(window.from(), "its start"), at(window.to(), "its end"));
  }

  private static String at(double time, String otherwise) {
    return Double.isInfinite(time) ? otherwise : String.format(Locale.ROOT, "%.1f s", time);
  }
}
