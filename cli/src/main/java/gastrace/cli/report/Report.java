package gastrace.cli.report;

import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.parsers.model.Model;
import java.io.IOException;

/** One output format. */
public interface Report {
  /** Before a match's first event, for a format that shows more than findings. */
  default void onMatch(Model model) {}

  /** Each occurrence, as it is decided. */
  default void occurrence(Reported reported) throws IOException {}

  void finish(Outcome outcome) throws IOException;
}
