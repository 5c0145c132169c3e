package gastrace.cli.compare;

import gastrace.rules.engine.Finding;
import org.jspecify.annotations.Nullable;

/** What makes a finding the same in two builds. The same mistake in another ability is another. */
record Identity(String rule, String subject, String cause, @Nullable String ability) {
  static Identity of(Finding finding) {
    return new Identity(finding.rule(), finding.subject(), finding.cause(), finding.ability());
  }
}
