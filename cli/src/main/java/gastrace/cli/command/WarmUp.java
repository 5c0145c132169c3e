package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.cli.gate.RuleSet;
import gastrace.parsers.input.Source;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import gastrace.rules.engine.Analysis;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Observer;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Analyses one event. Loading and linking the analysis takes Java as long as setting picocli up, so
 * the two are done at once.
 */
final class WarmUp {
  private static final String CAPTURE =
      """
      {"ev":"ability.rejected","side":"server","t":0,"key":1,"ability":"GA_WarmUp"}
      """;

  private WarmUp() {}

  static boolean helps(String command) {
    return List.of("check", "query", "repl", "compare", "extract").contains(command);
  }

  static List<Finding> run() {
    List<Rule> rules = RuleSet.BUILT_IN.instances(Set.copyOf(RuleSet.BUILT_IN.names()));
    List<Finding> findings = new ArrayList<>();
    try (Trace trace =
        new Trace(List.of(Source.of("warm-up", CAPTURE.getBytes(UTF_8))), Overrides.NONE)) {
      trace.read(new Analysis(rules, Settings.DEFAULT, Observer.of(findings::add))::run);
    }
    return findings;
  }
}
