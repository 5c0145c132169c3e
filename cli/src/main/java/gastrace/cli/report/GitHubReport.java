package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Checked;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Severity;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/**
 * GitHub Actions workflow commands: an annotation for each finding, as far as GitHub shows them.
 */
public record GitHubReport(Writer out) implements BatchReport {
  /** GitHub drops a step's further annotations of a level without a word. */
  private static final int SHOWN_PER_LEVEL = 10;

  private static final String ERROR = "error";
  private static final String NOTICE = "notice";

  /** The message is plain already. */
  private record Annotation(String level, String properties, String message) {
    static Annotation of(String level, String sentence) {
      return new Annotation(level, "title=gastrace", Plain.text(sentence));
    }
  }

  @Override
  public void finish(Batch batch) throws IOException {
    List<Annotation> all = worstFirst(batch);
    for (String level : List.of(ERROR, "warning", NOTICE)) {
      write(level, all.stream().filter(each -> each.level().equals(level)).toList());
    }
    for (Checked match : batch.matches()) {
      if (match.outcome() != null) {
        out.write(Plain.text(match.named(TextReport.totals(match.outcome()))) + "\n");
      }
    }
  }

  /** In the order of the exit codes: what could not be read, what failed, and what is in doubt. */
  private static List<Annotation> worstFirst(Batch batch) {
    List<Annotation> all = new ArrayList<>();
    List<Annotation> objections = new ArrayList<>();
    for (Checked match : batch.matches()) {
      if (match.outcome() == null) {
        all.add(Annotation.of(ERROR, match.named(match.failure())));
      } else {
        match
            .outcome()
            .objections()
            .forEach(each -> objections.add(Annotation.of(ERROR, match.named(each))));
      }
    }
    batch.overBudget().forEach(budget -> all.add(Annotation.of(ERROR, Batch.named(budget))));
    batch.newFirst().forEach(ranked -> all.add(annotation(ranked, batch)));
    all.addAll(objections);
    batch.upkeep().sentences().forEach(each -> all.add(Annotation.of(NOTICE, each)));
    return all;
  }

  private static Annotation annotation(Batch.Ranked ranked, Batch batch) {
    Finding worst = ranked.worst().finding();
    Evidence first = worst.evidence().get(0);
    return new Annotation(
        ranked.worst().baselined() || worst.severity() == Severity.NOTE
            ? NOTICE
            : worst.severity().label(),
        "file="
            + property(first.path().replace(File.separatorChar, '/'))
            + ",line="
            + first.line()
            + ",title="
            + property(worst.rule() + " " + worst.subject()),
        Prose.details(ranked.group(), ranked.outcome())
            + (batch.matches().size() > 1 ? "\n  " + Prose.spread(ranked, batch) : ""));
  }

  /** What does not fit goes to the step's log, and the last annotation says so. */
  private void write(String level, List<Annotation> all) throws IOException {
    int shown = all.size() > SHOWN_PER_LEVEL ? SHOWN_PER_LEVEL - 1 : all.size();
    for (Annotation each : all.subList(0, shown)) {
      command(each);
    }
    if (shown < all.size()) {
      command(
          Annotation.of(
              level, (all.size() - shown) + " more " + level + "s are in this step's log"));
    }
    for (Annotation each : all.subList(shown, all.size())) {
      out.write(level + ": " + each.message() + "\n");
    }
  }

  private void command(Annotation each) throws IOException {
    out.write("::" + each.level() + " " + each.properties() + "::" + data(each.message()) + "\n");
  }

  private static String data(String plain) {
    return plain.replace("%", "%25").replace("\n", "%0A");
  }

  private static String property(String text) {
    return data(Plain.text(text)).replace(":", "%3A").replace(",", "%2C");
  }
}
