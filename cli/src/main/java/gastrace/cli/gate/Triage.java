package gastrace.cli.gate;

import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.Severity;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the rules' findings into what is reported, and keeps count. One serves one pass. */
public final class Triage {
  private final Config config;
  private final Baseline baseline;
  private final FindingGroups findings = new FindingGroups();
  private final Map<Severity, Long> fresh = new EnumMap<>(Severity.class);
  private long baselined;

  public Triage(Config config, Baseline baseline) {
    this.config = config;
    this.baseline = baseline;
  }

  /** Counts one occurrence, and gives what to report: null if the config exempts it. */
  public @Nullable Reported admit(Finding raw) {
    Finding finding = config.graded(raw);
    findings.accept(finding);
    boolean covered = baseline.covers(finding);
    if (covered) {
      baselined++;
    } else {
      fresh.merge(finding.severity(), 1L, Long::sum);
    }
    return new Reported(finding, covered);
  }

  /** What was reported, baselined or not. */
  public FindingGroups findings() {
    return findings;
  }

  /** How many occurrences of this severity the baseline does not cover. */
  public long fresh(Severity severity) {
    return fresh.getOrDefault(severity, 0L);
  }

  public long baselined() {
    return baselined;
  }

  /** For an occurrence in {@link #findings}. If a group's worst is baselined, all of it is. */
  public Reported reported(Finding finding) {
    return new Reported(finding, baseline.covers(finding));
  }
}
