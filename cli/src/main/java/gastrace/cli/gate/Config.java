package gastrace.cli.gate;

import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Settings;
import gastrace.rules.engine.Severity;
import java.util.Map;

/**
 * A project's own terms for the rules.
 *
 * @param severities by rule name, or by {@code rule/cause}
 */
public record Config(Settings settings, Map<String, Severity> severities) {
  public static final Config NONE = new Config(Settings.DEFAULT, Map.of());

  /** The finding with its configured severity. A cause's entry wins over its rule's. */
  public Finding graded(Finding finding) {
    if (severities.isEmpty()) {
      return finding;
    }
    Severity severity =
        severities.getOrDefault(
            finding.rule() + "/" + finding.cause(), severities.get(finding.rule()));
    return severity == null ? finding : finding.withSeverity(severity);
  }
}
