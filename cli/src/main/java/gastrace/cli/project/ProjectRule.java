package gastrace.cli.project;

import gastrace.cli.gate.RuleSet;
import gastrace.cli.history.EventKind;
import gastrace.cli.history.LiveEvent;
import gastrace.cli.history.LiveEvents;
import gastrace.cli.query.answer.EventList;
import gastrace.cli.query.table.Row;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Observation;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Words;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One rule of the config file.
 *
 * @param name without the prefix
 * @param place the file and line that define it
 * @param subject the events that must never happen or, with an expectation, that call for another
 */
public record ProjectRule(
    String name,
    Severity severity,
    @Nullable String message,
    @Nullable String advice,
    String place,
    EventPattern subject,
    @Nullable Expectation expectation) {

  /**
   * What must follow an event.
   *
   * @param within seconds on the settling clock
   * @param same the columns in which the two events must be equal
   */
  public record Expectation(List<EventPattern> anyOf, double within, List<String> same) {
    /** Such as {@code "ev=cue.sent" with the same client within 500 ms}. */
    String describe() {
      return anyOf.stream()
              .map(pattern -> '"' + pattern.text() + '"')
              .collect(Collectors.joining(" or "))
          + (same.isEmpty() ? "" : " with the same " + String.join(" and ", same))
          + (within == 0 ? " in its frame" : " within " + Words.duration(within));
    }
  }

  private record Violated(String fix) implements Cause {
    @Override
    public String name() {
      return "VIOLATED";
    }
  }

  /** As a member of a rule set. */
  public RuleSet.Added added() {
    return new RuleSet.Added(
        info(),
        page(),
        () -> expectation == null ? new NeverRule(this) : new EachRule(this, expectation));
  }

  RuleInfo info() {
    return new RuleInfo(
        RuleInfo.PROJECT_PREFIX + name,
        message != null ? message : condition(),
        severity,
        RuleInfo.Rank.PROJECT,
        true,
        null,
        List.of(cause()));
  }

  private Cause cause() {
    return new Violated(
        advice != null
            ? advice
            : "Change the game so that it keeps this rule, or change the rule at " + place + ".");
  }

  private String condition() {
    return expectation == null
        ? "No event may match \"" + subject.text() + '"'
        : "Each \"" + subject.text() + "\" must be followed by " + expectation.describe();
  }

  private String page() {
    return "# "
        + info().name()
        + "\n\n"
        + (message == null ? "" : message + "\n\n")
        + condition()
        + ".\n\n"
        + "This is the project's own rule, from "
        + place
        + ". Its severity is "
        + severity.label()
        + ", and its one cause is `violated`.\n\n"
        + "## Fix\n\n"
        + cause().fix()
        + "\n\n"
        + "## To see its events\n\nIn `gastrace repl`:\n\n"
        + patterns().stream()
            .map(pattern -> "    events " + pattern.text() + "\n")
            .collect(Collectors.joining());
  }

  List<EventPattern> patterns() {
    return Stream.concat(
            Stream.of(subject), expectation == null ? Stream.empty() : expectation.anyOf().stream())
        .toList();
  }

  /** Whether a filter or {@code same} names the column. */
  boolean uses(String column) {
    return patterns().stream().anyMatch(pattern -> pattern.uses(column))
        || (expectation != null && expectation.same().contains(column));
  }

  void subscribe(Model model, LiveEvents.Reader reader) {
    Set<EventKind> kinds = EnumSet.noneOf(EventKind.class);
    patterns().forEach(pattern -> kinds.addAll(pattern.kinds()));
    LiveEvents.subscribe(model, kinds, uses("route"), reader);
  }

  /** Reports an event that broke the rule. {@code what} completes a sentence about it. */
  void report(Reporter out, LiveEvent event, Completeness basis, String what) {
    Step step = event.step();
    Row row = EventList.row(event);
    String kind = cell(row, "ev");
    String named = cell(row, "subject").isEmpty() ? cell(row, "ability") : cell(row, "subject");
    String shown =
        Stream.of(kind, named, cell(row, "detail"))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(" "));
    Draft draft =
        out.finding(cause(), named.isEmpty() ? kind : named, new Observation.OneStep(step, basis))
            .suspectedIf(step.ambiguous() && (uses("client") || uses("ability") || uses("key")))
            .evidence(step, expectation == null || message == null ? shown : shown + " " + what);
    Optional.ofNullable(event.clientStream()).ifPresent(draft::client);
    draft.submit(message != null ? message : shown + " " + what);
  }

  static String cell(Row row, String column) {
    return row.text(EventList.COLUMNS.indexOf(column));
  }
}
