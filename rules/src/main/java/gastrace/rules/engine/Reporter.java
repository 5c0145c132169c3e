package gastrace.rules.engine;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;

/** Where one rule reports what it finds in one match. */
public final class Reporter {
  private final RuleInfo rule;
  private final Arbiter arbiter;

  Reporter(RuleInfo rule, Arbiter arbiter) {
    this.rule = rule;
    this.arbiter = arbiter;
  }

  /**
   * Starts a finding. Its time, client, actor and key are the record's. An uncertain basis makes it
   * suspected, and a missing one drops it.
   */
  public Draft finding(Cause cause, String subject, Observation record) {
    return new Draft(rule, cause, subject, record, arbiter);
  }

  /** Starts a finding that one step shows by itself. */
  public Draft finding(Cause cause, String subject, Step step) {
    return finding(cause, subject, Observation.of(step));
  }

  /**
   * Runs work once the core rules have had their say on a key, unless they or a rejection account
   * for it. A note that sums up many keys counts only these.
   */
  public void unlessExplained(KeyLedger key, Runnable work) {
    arbiter.unlessExplained(key, rule, work);
  }
}
