package gastrace.rules.checks;

import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Every rule. */
public final class Catalog {
  private Catalog() {}

  /** New instances, in the order that lists show them. */
  public static List<Rule> rules() {
    return List.copyOf(builtIn());
  }

  private static List<BuiltInRule> builtIn() {
    return List.of(
        new DoublePlayedCue(),
        new PhantomAttribute(),
        new OrphanedKey(),
        new CanApplyDivergence(),
        new ActivationRejected(),
        new StuckCue(),
        new MissingCue(),
        new TagDivergence(),
        new AbilityEndMismatch(),
        new EventMismatch(),
        new KeyProtocol(),
        new PredictionNotMatched(),
        new LostPrediction(),
        new ModifierDivergence(),
        new UnpredictableEffect(),
        new StretchedCooldown(),
        new AttributeFlicker(),
        new EngineWarning());
  }

  /** New instances of the rules with these names. */
  public static List<Rule> rules(Set<String> names) {
    return rules().stream().filter(rule -> names.contains(rule.info().name())).toList();
  }

  /** A sentence that is true of every occurrence with this one's rule and subject. */
  public static String headline(Finding finding) {
    return ruleOf(finding)
        .map(rule -> rule.headline(finding.subject()))
        .orElse(finding.subject() + " breaks the project's rule");
  }

  /** Nothing is routine that the config has made an error. */
  public static boolean isRoutine(Finding finding) {
    return finding.severity() != Severity.ERROR
        && ruleOf(finding).filter(rule -> rule.isRoutine(finding.cause())).isPresent();
  }

  /** Empty for a project's own. */
  private static Optional<BuiltInRule> ruleOf(Finding finding) {
    return builtIn().stream().filter(rule -> rule.info().name().equals(finding.rule())).findFirst();
  }

  public static List<RuleInfo> infos() {
    return rules().stream().map(Rule::info).toList();
  }
}
