package gastrace.cli.gate;

import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * What a whole run shows to be out of date in the baseline and the config. None of it fails the
 * run.
 *
 * @param stale the baseline's entries that fired in no match
 * @param notices a sentence for each of the rest
 */
public record Upkeep(List<StaleEntry> stale, List<String> notices) {
  static final Upkeep NONE = new Upkeep(List.of(), List.of());

  static Upkeep of(Gate gate, List<Analysed> parts) {
    List<StaleEntry> stale = new ArrayList<>();
    int broad = 0;
    for (Baseline.Entry entry : gate.baseline().entries()) {
      if (parts.stream().noneMatch(part -> part.triage().fired(entry))) {
        stale.add(StaleEntry.of(entry, gate.config(), Analysed.results(parts)));
      } else if (parts.stream().anyMatch(part -> part.triage().couldNameAbility(entry))) {
        broad++;
      }
    }
    List<String> notices = new ArrayList<>();
    if (broad > 0) {
      notices.add(
          "the baseline names no ability for "
              + Words.count(broad, "finding")
              + ", so the same bug in a new ability would pass; renewing it with --write-baseline adds the names");
    }
    for (Config.Exemption exemption : gate.config().exemptions()) {
      String lead = gate.config().path() + ": the exemption of " + exemption.selector().describe();
      if (exemption.expired()) {
        notices.add(
            lead
                + " expired on "
                + exemption.expires()
                + " and no longer applies: "
                + exemption.why());
      } else if (parts.stream().noneMatch(part -> part.triage().matched(exemption))
          && parts.stream().anyMatch(part -> exemption.selector().wasSought(part.result()))) {
        notices.add(lead + " matched nothing: " + exemption.why());
      }
    }
    return new Upkeep(stale, notices);
  }

  public List<String> sentences() {
    List<String> all = new ArrayList<>(notices);
    stale.forEach(entry -> all.add(entry.sentence()));
    return all;
  }
}
