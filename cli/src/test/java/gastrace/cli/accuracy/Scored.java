package gastrace.cli.accuracy;

import gastrace.parsers.input.Source;
import gastrace.rules.engine.Confidence;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Settings;
import gastrace.rules.engine.Severity;
import gastrace.testdata.Outcome;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Symptom;
import gastrace.testdata.scenario.Truth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * One simulated match's findings against its truth.
 *
 * @param unfounded errors and warnings that no truth accounts for. Notes are not counted
 */
record Scored(List<Truth> found, List<Truth> missed, List<Finding> unfounded, long keys) {
  /** Key numbers recur, and a symptom without a key is known only by its subject. */
  private static final double NEAR_SECONDS = 15;

  private static final double LONGEST_TASK_SECONDS = 1.5;
  private static final double CLOCK_ERROR_SECONDS = 0.2;

  /** Every rule's findings, also of those that are off by default. */
  static List<Finding> analyse(List<Source> sources) {
    return Checked.of(sources, Settings.DEFAULT).findings();
  }

  /** The captures of each map are in a folder of their own, and are checked by themselves. */
  private static List<Finding> analyseEachMap(Outcome match) throws IOException {
    Map<Path, List<Path>> byFolder =
        match.files().stream()
            .collect(
                Collectors.groupingBy(Path::getParent, LinkedHashMap::new, Collectors.toList()));
    List<Finding> findings = new ArrayList<>();
    for (List<Path> files : byFolder.values()) {
      findings.addAll(analyse(sources(files)));
    }
    return findings;
  }

  static List<Source> sources(Outcome match) throws IOException {
    return sources(match.files());
  }

  private static List<Source> sources(List<Path> files) throws IOException {
    List<Source> sources = new ArrayList<>();
    for (Path file : files) {
      sources.add(Source.of(file.getFileName().toString(), Files.readAllBytes(file)));
    }
    return sources;
  }

  static Scored of(Outcome match, Form form) throws IOException {
    Map<String, List<Finding>> byRule =
        analyseEachMap(match).stream().collect(Collectors.groupingBy(Finding::rule));
    Map<String, List<Truth>> truths =
        match.truths().stream().collect(Collectors.groupingBy(Truth::rule));
    Scored scored =
        new Scored(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), match.clientKeys());
    for (Truth truth : match.truths()) {
      if (truth.requiredIn(form)) {
        boolean found =
            byRule.getOrDefault(truth.rule(), List.of()).stream()
                .anyMatch(
                    finding ->
                        (finding.severity() != Severity.NOTE || truth.symptom().isNote())
                            && fits(truth, finding, form));
        (found ? scored.found : scored.missed).add(truth);
      }
    }
    byRule.forEach(
        (rule, findings) ->
            findings.stream()
                .filter(
                    finding ->
                        finding.severity() != Severity.NOTE
                            && truths.getOrDefault(rule, List.of()).stream()
                                .noneMatch(truth -> fits(truth, finding, form)))
                .forEach(scored.unfounded::add));
    return scored;
  }

  /** A note sums up a subject, so it answers for all its keys. */
  private static boolean fits(Truth truth, Finding finding, Form form) {
    // A client that comes back has a stream with a suffix.
    boolean client =
        truth.client().isEmpty()
            || finding.client() == null
            || form == Form.EDITOR_LOG
            || finding.client().matches(truth.client() + "(\\D.*)?");
    boolean subject = truth.subject().isEmpty() || truth.subject().equals(finding.subject());
    if (truth.symptom().isNote()) {
      return subject;
    }
    boolean near = isNear(truth.time(), finding) || isNear(truth.mapTime(), finding);
    boolean keyed = truth.key() != 0 && (finding.key() != null || truth.symptom().isCore());
    // While several abilities run, nothing tells which of them a task's key works for.
    boolean onTaskKey =
        truth.symptom() == Symptom.CAN_APPLY_DIVERGENCE
            && finding.ability() == null
            && subject
            && finding.time() >= truth.time()
            && finding.time() <= truth.time() + LONGEST_TASK_SECONDS;
    return client
        && (keyed
            ? onTaskKey
                || isUnderHiddenKey(truth, finding, form)
                || (near
                    && (Objects.equals(truth.key(), finding.key())
                        || Objects.equals(truth.laterKey(), finding.key())))
            : subject && (near || truth.symptom() == Symptom.PHANTOM_ATTRIBUTE));
  }

  /**
   * A 5.3 log never prints the key of a window that sends nothing, so an earlier key of that frame
   * must do.
   */
  private static boolean isUnderHiddenKey(Truth truth, Finding finding, Form form) {
    return form == Form.LOGS
        && finding.confidence() == Confidence.SUSPECTED
        && List.of("unsent-child", "child-not-linked").contains(finding.cause())
        && finding.key() != null
        && finding.key() < truth.key()
        && Math.abs(truth.time() - finding.time()) < CLOCK_ERROR_SECONDS;
  }

  private static boolean isNear(double time, Finding finding) {
    return !(Math.abs(time - finding.time()) > NEAR_SECONDS);
  }
}
