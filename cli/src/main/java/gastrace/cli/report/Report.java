package gastrace.cli.report;

import gastrace.cli.gate.Listener;
import gastrace.cli.gate.Outcome;
import java.io.IOException;

/** One output format. */
public interface Report extends Listener {
  void finish(Outcome outcome) throws IOException;
}
