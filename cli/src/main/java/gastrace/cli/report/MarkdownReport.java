package gastrace.cli.report;

import gastrace.cli.gate.Baseline;
import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Budget;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Outcome;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Severity;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A job summary or a pull-request comment: the verdict, what is new, and then the rest. */
public record MarkdownReport(Writer out) implements BatchReport {
  /** These keep an ordinary report within the 65,536 characters of a GitHub comment. */
  private static final int MAX_PROOFS = 10;

  private static final int MAX_ITEMS = 30;
  private static final List<String> COLUMNS =
      List.of("Severity", "Rule", "Subject", "Cause", "Ability", "Seen");

  @Override
  public void finish(Outcome outcome) throws IOException {
    write(Batch.of(outcome), VerdictLine.of(outcome));
  }

  @Override
  public void finish(Batch batch) throws IOException {
    write(batch, VerdictLine.of(batch));
  }

  private void write(Batch batch, VerdictLine verdict) throws IOException {
    out.write(
        "## gastrace: "
            + verdict.verdict().name()
            + "\n\n"
            + Markdown.text(verdict.sentence())
            + "\n");
    List<Batch.Ranked> all = batch.newFirst();
    List<Batch.Ranked> fresh = all.stream().filter(each -> !each.worst().baselined()).toList();
    boolean hasBaseline =
        batch.outcomes().stream().anyMatch(each -> !each.gate().baseline().entries().isEmpty());
    table(hasBaseline ? "New findings" : "Findings", fresh, batch);
    for (Batch.Ranked ranked : fresh.subList(0, Math.min(MAX_PROOFS, fresh.size()))) {
      if (ranked.fails() || ranked.worst().finding().severity() != Severity.NOTE) {
        proof(ranked);
      }
    }
    list("Budgets", budgets(batch));
    table("Known findings", all.subList(fresh.size(), all.size()), batch);
    list("Baseline and exemptions", batch.upkeep().sentences());
    list(
        batch.matches().size() == 1 ? "Totals" : "Matches",
        batch.matches().stream()
            .sorted(Comparator.comparing(match -> match.exitCode() == 0))
            .map(MarkdownReport::standing)
            .toList());
    list(
        "Not fully checked",
        batch.outcomes().stream()
            .flatMap(outcome -> CoverageGaps.sentences(outcome.result().coverage()).stream())
            .distinct()
            .toList());
    list("Notes", batch.matches().stream().flatMap(MarkdownReport::notes).toList());
  }

  private void table(String title, List<Batch.Ranked> findings, Batch batch) throws IOException {
    Set<Baseline.Entry> found = batch.found();
    section(
        title,
        findings,
        shown -> Markdown.table(COLUMNS, shown.stream().map(each -> row(each, found, batch))));
  }

  private static List<String> row(Batch.Ranked ranked, Set<Baseline.Entry> found, Batch batch) {
    Finding worst = ranked.worst().finding();
    return List.of(
        worst.severity().label(),
        worst.rule(),
        worst.subject(),
        worst.cause(),
        abilities(ranked, found),
        Prose.spread(ranked, batch));
  }

  /** For a new finding, only those in which it is new. */
  private static String abilities(Batch.Ranked ranked, Set<Baseline.Entry> found) {
    Baseline baseline = ranked.outcome().gate().baseline();
    List<String> identity = ranked.worst().finding().identity();
    return found.stream()
        .filter(each -> identity.equals(List.of(each.rule(), each.subject(), each.cause())))
        .filter(each -> baseline.covers(each) == ranked.worst().baselined())
        .map(Baseline.Entry::ability)
        .filter(Objects::nonNull)
        .distinct()
        .sorted()
        .collect(Collectors.joining(", "));
  }

  /** An indented block, which no text in it can end. */
  private void proof(Batch.Ranked ranked) throws IOException {
    Finding worst = ranked.worst().finding();
    out.write(
        "\n**"
            + worst.severity().label()
            + ":** "
            + Markdown.text(worst.rule() + " " + worst.subject())
            + "\n\n");
    out.write(Prose.details(ranked.group(), ranked.outcome()).indent(4));
  }

  /** Of many matches' own budgets, only those that are over. */
  private static List<String> budgets(Batch batch) {
    List<String> all = new ArrayList<>();
    batch.pooled().forEach(budget -> all.add(Batch.named(budget)));
    for (Checked match : batch.matches()) {
      Outcome outcome = match.outcome();
      if (outcome != null) {
        for (Budget.Spent budget : outcome.budgets()) {
          if (budget.state() == Budget.State.OVER
              || (budget.state() == Budget.State.WITHIN && batch.matches().size() == 1)) {
            all.add(match.named(budget.sentence()));
          }
        }
      }
    }
    return all;
  }

  private static String standing(Checked match) {
    return match.named(match.state() + ". " + Prose.totals(match));
  }

  private static Stream<String> notes(Checked match) {
    Outcome outcome = match.outcome();
    return outcome == null ? Stream.empty() : outcome.problems().stream().map(match::named);
  }

  private void list(String title, List<String> items) throws IOException {
    section(title, items, Markdown::list);
  }

  private <T> void section(String title, List<T> items, Function<List<T>, String> body)
      throws IOException {
    if (!items.isEmpty()) {
      out.write("\n### " + title + "\n\n" + body.apply(items.stream().limit(MAX_ITEMS).toList()));
    }
    if (items.size() > MAX_ITEMS) {
      out.write("\nAnd " + (items.size() - MAX_ITEMS) + " more; `--format json` has them all.\n");
    }
  }
}
