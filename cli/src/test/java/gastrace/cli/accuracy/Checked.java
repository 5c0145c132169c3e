package gastrace.cli.accuracy;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.parsers.input.Source;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.Analysis;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Observer;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.Settings;
import gastrace.rules.engine.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What every rule made of an input. */
record Checked(List<Finding> findings, Result result) {
  List<Finding> errors() {
    return findings.stream().filter(finding -> finding.severity() == Severity.ERROR).toList();
  }

  boolean claimsToCover(String rule) {
    return result.mismatches().isEmpty() && result.coverage().get(rule).isFull();
  }

  /** Damage may leave a fault to show through another rule, or without its key. */
  boolean reports(Finding fault) {
    return findings.stream()
        .filter(finding -> finding.severity() != Severity.NOTE)
        .filter(finding -> Objects.equals(finding.client(), fault.client()))
        .anyMatch(
            finding ->
                Objects.equals(finding.key(), fault.key())
                    || (finding.rule().equals(fault.rule())
                        && finding.subject().equals(fault.subject())));
  }

  static Map<String, List<String>> read(List<Path> files) throws IOException {
    Map<String, List<String>> lines = new LinkedHashMap<>();
    for (Path file : files) {
      lines.put(file.getFileName().toString(), Files.readAllLines(file));
    }
    return lines;
  }

  static Checked of(Map<String, List<String>> files) {
    List<Source> sources = new ArrayList<>();
    files.forEach(
        (name, lines) -> sources.add(Source.of(name, String.join("\n", lines).getBytes(UTF_8))));
    return of(sources, Settings.DEFAULT);
  }

  static Checked of(List<Source> sources, Settings settings) {
    List<Finding> findings = new ArrayList<>();
    try (Trace trace = new Trace(sources, Overrides.NONE)) {
      Result result =
          trace.read(
              lanes -> {
                findings.clear();
                return new Analysis(Catalog.rules(), settings, Observer.of(findings::add))
                    .run(lanes);
              });
      return new Checked(findings, result.given(trace.tallies()));
    }
  }
}
