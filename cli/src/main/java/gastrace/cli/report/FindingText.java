package gastrace.cli.report;

import gastrace.parsers.event.WallClock;
import gastrace.rules.engine.Confidence;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One finding in full: what is true of it, the proof of its worst occurrence, and the fix. */
record FindingText(TextPage page) {
  private static final int KEYS_LISTED = 6;

  /** In seconds. */
  private static final double SAME_CLOCK = 0.5;

  /** The result, if there is one, adds the session and the rate. */
  void write(FindingGroups.Group group, boolean baselined, @Nullable Result result)
      throws IOException {
    Finding finding = group.worst();
    String when = intoMatch(group.firstTime());
    String tail = group.count() > 1 ? Prose.times(group) + Words.after(", first ", when) : when;
    page.write(
        page.paint(
                TextPage.shade(finding.severity()),
                finding.severity().label() + "[" + finding.rule() + "]")
            + (baselined ? " (baselined) " : " ")
            + page.paint("1", Prose.claim(group) + (tail.isEmpty() ? "" : " (" + tail + ")"))
            + "\n");
    if (!group.hasOneMessage()) {
      page.wrap("  ", "  ", Prose.example(group));
    }
    page.wrap("  ", "  ", context(finding, result != null && result.sessions() > 1));
    evidence(
        "  ", finding.evidence(), finding.evidence().size() == 1 ? Double.NaN : finding.time());
    if (!finding.context().isEmpty()) {
      page.write("  nearby:\n");
      evidence("    ", finding.context(), finding.time());
    }
    if (group.occurrences().size() > 1) {
      others(group);
    }
    if (group.names().size() > 0) {
      page.wrap("  names: ", "         ", Prose.names(group));
    }
    // A rate is taken over all that was analysed.
    String remark = result == null || result.matches().size() > 1 ? null : result.remark(finding);
    if (remark != null) {
      page.wrap("  rate: ", "        ", remark);
    }
    page.wrap("  " + page.paint("32", "fix:") + " ", "       ", finding.fix());
    page.write("  more: gastrace explain " + finding.rule() + "\n\n");
  }

  /** Empty for NaN. */
  static String intoMatch(double time) {
    // The match's clock starts with the server's stream, and a client's can start before that.
    String where = time <= -0.05 ? "before the server's first event" : "into the match";
    // Every locale but this one, even ROOT, makes Java load its locale data.
    return Double.isNaN(time) ? "" : String.format(Locale.US, "%.1f s %s", Math.abs(time), where);
  }

  static String context(Finding finding, boolean severalSessions) {
    return Stream.of(
            severalSessions ? "session " + finding.session() : null,
            clock(finding),
            finding.actor(),
            finding.key() == null ? null : "prediction key " + finding.key(),
            finding.ability(),
            finding.cause().equals("logged") ? finding.subject() : "cause " + finding.cause(),
            finding.confidence() == Confidence.SUSPECTED ? "suspected" : null)
        .filter(Objects::nonNull)
        .collect(Collectors.joining(", "));
  }

  /** Each line of evidence has its own machine's stamp. The finding has the server's, if any. */
  private static @Nullable String clock(Finding finding) {

    String clock = WallClock.second(finding.clock());
    double zero = finding.clock() - finding.time();
    boolean clocksDiffer =
        finding.evidence().stream()
            .anyMatch(step -> Math.abs(step.clock() - step.time() - zero) > SAME_CLOCK);
    return clock == null ? null : "at " + clock + (clocksDiffer ? " on the server's clock" : "");
  }

  private void evidence(String indent, List<Evidence> steps, double start) throws IOException {
    int width = steps.stream().mapToInt(step -> place(step).length()).max().orElse(0);

    for (Evidence step : steps) {
      String offset =
          Double.isNaN(step.time() - start)
              ? ""
              : (step.time() < start ? "-" : "+") + Words.duration(Math.abs(step.time() - start));
      String clock = WallClock.timeOfDay(step.clock());
      String padded =
          place(step)
              + " ".repeat(width - place(step).length())
              + (clock == null ? "" : "  " + clock);
      page.write(
          indent
              + page.paint(
                  "2",
                  padded + (offset.isEmpty() ? "" : String.format(Locale.US, "  %-7s", offset)))
              + "  "
              + Plain.text(step.note())
              + "\n");
    }
  }

  static String place(Evidence step) {
    return Plain.text(step.place());
  }

  @SuppressWarnings("ReferenceEquality") // The worst is one of them, and equals() is slow to link.
  private void others(FindingGroups.Group group) throws IOException {
    List<String> shown = new ArrayList<>();
    for (Finding other : group.occurrences()) {
      if (other != group.worst() && shown.size() < KEYS_LISTED) {
        boolean elsewhere =
            other.client() != null && !other.client().equals(group.worst().client());
        shown.add(
            (other.key() != null ? "key " + other.key() : "line " + other.evidence().get(0).line())
                + (elsewhere ? " on " + other.client() : ""));
      }
    }
    long more = group.count() - 1 - shown.size();
    page.wrap(
        "  also: ",
        "        ",
        String.join(", ", shown) + (more > 0 ? " and " + more + " more" : ""));
  }
}
