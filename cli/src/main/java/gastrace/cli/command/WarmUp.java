package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.cli.gate.RuleSet;
import gastrace.parsers.input.Source;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import gastrace.rules.engine.Analysis;
import gastrace.rules.engine.Observer;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.Settings;
import java.util.List;
import java.util.Set;

/**
 * Analyses one line and discards the result. Loading and linking the analysis takes Java as long as
 * setting picocli up, so the two are done at once.
 */
final class WarmUp {
  private static final String LOG =
      "[2026.01.01-00.00.00:000][  0]LogPredictionKey: Verbose: Sent key [1/0] with ServerTryActivateAbility to confirm BaseKey 1";

  private WarmUp() {}

  static boolean helps(String command) {
    return List.of("check", "query", "repl", "compare", "extract").contains(command);
  }

  static Result run() {
    RuleSet rules = RuleSet.BUILT_IN;
    Analysis analysis =
        new Analysis(
            rules.instances(Set.copyOf(rules.names())), Settings.DEFAULT, new Observer() {});
    try (Trace trace =
        new Trace(List.of(Source.of("warm-up", LOG.getBytes(UTF_8))), Overrides.NONE)) {
      return trace.read(analysis::run);
    }
  }
}
