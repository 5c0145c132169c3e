package gastrace.rules.checks;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.RuleContext;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Keeps a note from repeating: one finding for each subject and cause in an analysis, on the first
 * key that no core rule explains.
 */
final class Digest {
  /** Bounds a rule's tables on a trace whose names never repeat. */
  static final int MAX_SUBJECTS = 10_000;

  /** Subject and cause. A record's generated methods are slow until compiled. */
  private final Set<List<String>> reported = new HashSet<>();

  /**
   * Runs work once the core rules have had their say on a key, unless they or a rejection account
   * for it.
   */
  static void unlessExplained(RuleContext context, KeyLedger key, Runnable work) {
    Match match = context.match();
    boolean settled = key.isSettled();
    match.schedule(
        match.now() + match.settleTime(key.player()),
        () -> {
          if (!settled) {
            unlessExplained(context, key, work);
          } else if (!context.isExplained(key) && !Verdicts.isRefused(key)) {
            work.run();
          }
        });
  }

  /** True once for each subject and cause. Past the bound, every occurrence is reported. */
  boolean isFirst(String subject, Cause cause) {
    List<String> topic = List.of(subject, cause.name());
    return reported.size() < MAX_SUBJECTS ? reported.add(topic) : !reported.contains(topic);
  }

  /** A subject's figures in a table that stops growing at the bound. */
  static <T> T figures(Map<String, T> table, String subject, Supplier<T> blank) {
    T figures = table.get(subject);
    if (figures == null) {
      figures = blank.get();
      if (table.size() < MAX_SUBJECTS) {
        table.put(subject, figures);
      }
    }
    return figures;
  }
}
