package gastrace.rules.engine;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import java.util.Set;

/** What one rule has while it follows one match. */
public final class RuleContext {
  private final RuleInfo rule;
  private final Match match;
  private final Settings settings;
  private final Set<String> selected;
  private final Arbiter arbiter;

  RuleContext(
      RuleInfo rule, Match match, Settings settings, Set<String> selected, Arbiter arbiter) {
    this.rule = rule;
    this.match = match;
    this.settings = settings;
    this.selected = selected;
    this.arbiter = arbiter;
  }

  public Match match() {
    return match;
  }

  public Settings settings() {
    return settings;
  }

  public boolean isSelected(String ruleName) {
    return selected.contains(ruleName);
  }

  /** Whether a finding of this rule on the key would be hidden by one made so far. */
  public boolean isExplained(KeyLedger key) {
    return Arbiter.isHidden(key, rule);
  }

  /** Starts a finding. Its time, client, actor and key default to those of {@code at}. */
  public Draft report(Cause cause, String subject, Step at) {
    return new Draft(rule, cause, subject, Observation.of(at), arbiter);
  }
}
