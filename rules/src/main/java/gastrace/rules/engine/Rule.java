package gastrace.rules.engine;

import gastrace.parsers.event.Family;
import gastrace.parsers.ledger.MatchListener;
import java.util.Map;
import java.util.Set;

/** One kind of bug. An instance serves one analysis, and may add things up over its matches. */
public interface Rule {
  RuleInfo info();

  /** Asked after a match, once for each client, or once for a server that has none. */
  Coverage coverage(Sides sides);

  /**
   * The families whose plays, values or counts it needs also when they belong to no key and no
   * effect.
   */
  default Set<Family> ambient() {
    return Set.of();
  }

  /** Starts following one match. */
  MatchListener watch(RuleContext context);

  /**
   * A sentence about a subject as a whole, such as a rate, by subject. Asked after the last match.
   */
  default Map<String, String> remarks() {
    return Map.of();
  }
}
