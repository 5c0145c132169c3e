package gastrace.rules.engine;

import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.MatchListener;
import java.util.Map;

/** One kind of bug. An instance serves one analysis, and may add things up over its matches. */
public interface Rule {
  RuleInfo info();

  /** Asked after a match, once for each client, or once for a server that has none. */
  Coverage coverage(Sides sides);

  /** The steps that its listener is given. Every key is passed to it when it settles. */
  Interest interest();

  /** Starts following one match. */
  MatchListener watch(RuleContext context);

  /**
   * A sentence about a subject as a whole, such as a rate, by subject. Asked after the last match.
   */
  default Map<String, String> remarks() {
    return Map.of();
  }
}
