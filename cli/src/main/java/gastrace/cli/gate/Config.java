package gastrace.cli.gate;

import gastrace.rules.engine.Finding;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Settings;
import gastrace.rules.engine.Severity;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A project's own terms for the rules.
 *
 * @param path of its file; empty if there is none
 */
public record Config(
    String path,
    Settings settings,
    List<Grade> grades,
    List<Exemption> exemptions,
    List<Budget> budgets,
    RuleSet rules) {
  public static final Config NONE =
      new Config("", Settings.DEFAULT, List.of(), List.of(), List.of(), RuleSet.BUILT_IN);

  public Config withRules(List<RuleSet.Added> more) {
    return new Config(path, settings, grades, exemptions, budgets, rules.with(more));
  }

  /** The severity of a rule, or of one of its causes. */
  public record Grade(RuleInfo rule, @Nullable String cause, Severity severity) {}

  /**
   * Findings that the project intends.
   *
   * @param expires the last day on which it applies
   */
  public record Exemption(
      Selector selector,
      String reason,
      @Nullable String ticket,
      @Nullable LocalDate expires,
      boolean expired) {
    /** The reason, with the ticket. */
    String why() {
      return reason + (ticket == null ? "" : " (" + ticket + ")");
    }
  }

  /**
   * The finding with its configured severity. A cause's grade is final. A rule's never raises what
   * the rule itself only suspected or found harmless.
   */
  public Finding graded(Finding finding) {
    Severity severity = finding.severity();
    for (Grade grade : grades) {
      if (!grade.rule().name().equals(finding.rule())) {
        continue;
      }
      if (finding.cause().equals(grade.cause())) {
        return finding.withSeverity(grade.severity());
      }
      if (grade.cause() == null
          && (severity.atLeast(grade.rule().severity()) || severity.atLeast(grade.severity()))) {
        severity = grade.severity();
      }
    }
    return severity == finding.severity() ? finding : finding.withSeverity(severity);
  }

  /** The exemptions in force that cover the finding. */
  List<Exemption> exemptionsOf(Finding finding) {
    return exemptions.stream()
        .filter(exemption -> !exemption.expired() && exemption.selector().matches(finding))
        .toList();
  }
}
