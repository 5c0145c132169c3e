package gastrace.rules.engine;

import gastrace.parsers.ledger.Match;

/** Receives what an analysis produces while it runs. */
public interface Observer {
  /** Before a match's first event: the place to add a listener. */
  default void onMatch(Match match) {}

  /** Each occurrence once, when it has been decided. */
  default void onFinding(Finding finding) {}
}
