package gastrace.cli.report;

import gastrace.cli.gate.Outcome;
import gastrace.parsers.ledger.Match;
import gastrace.rules.engine.Finding;
import java.io.IOException;

/** One output format. */
public interface Report {
  /** Before a match's first event, for a format that shows more than findings. */
  default void onMatch(Match match) {}

  /** Each occurrence, as it is decided. */
  default void occurrence(Finding finding) throws IOException {}

  void finish(Outcome outcome) throws IOException;
}
