package gastrace.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Budget;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.RuleSet;
import gastrace.parsers.capture.JsonObject;
import gastrace.parsers.event.WallClock;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** SARIF 2.1.0: a result for each finding, with its proof as related locations. */
public record SarifReport(Writer out) implements BatchReport {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
  private static final String BUDGET = "budget";

  @Override
  public void finish(Batch batch) throws IOException {
    JsonObject run =
        JsonObject.of("tool", JsonObject.of("driver", driver(batch)))
            .and("invocations", List.of(invocation(batch)))
            .and("results", results(batch));
    JsonStyle.REPORT.writeLine(
        JsonObject.of("$schema", SCHEMA).and("version", "2.1.0").and("runs", List.of(run)), out);
  }

  private static JsonObject driver(Batch batch) {
    List<JsonObject> rules = new ArrayList<>();
    RuleSet known =
        batch.outcomes().stream()
            .map(outcome -> outcome.gate().config().rules())
            .findFirst()
            .orElse(RuleSet.BUILT_IN);
    for (RuleInfo rule : known.infos()) {
      rules.add(
          rule(
              rule.name(),
              rule.summary(),
              rule.severity(),
              "Run: gastrace explain " + rule.name()));
    }
    if (batch.outcomes().stream()
        .anyMatch(outcome -> !outcome.gate().config().budgets().isEmpty())) {
      rules.add(
          rule(
              BUDGET, "A budget is exceeded", Severity.ERROR, "The config file sets the budgets."));
    }
    String version = SarifReport.class.getPackage().getImplementationVersion();
    return JsonObject.of("name", "gastrace")
        .andIf(version != null, "version", version)
        .and("rules", rules);
  }

  private static JsonObject rule(String id, String summary, Severity severity, String help) {
    return JsonObject.of("id", id)
        .and("shortDescription", text(summary))
        .and("fullDescription", text(summary + "."))
        .and("help", text(help))
        .and("defaultConfiguration", JsonObject.of("level", severity.label()));
  }

  /** Without this, a run that could judge nothing would look like a clean one. */
  private static JsonObject invocation(Batch batch) {
    boolean judged =
        batch.matches().stream()
            .allMatch(match -> match.outcome() != null && match.outcome().inputFault() == null);
    Stream<JsonObject> warnings =
        batch.problems().stream()
            .map(each -> JsonObject.of("level", "warning").and("message", text(Plain.text(each))));
    return JsonObject.of("executionSuccessful", judged).and("toolExecutionNotifications", warnings);
  }

  private static Stream<JsonObject> results(Batch batch) {
    return Stream.concat(
        batch.matches().stream().flatMap(SarifReport::results),
        batch.overBudget().stream()
            .map(budget -> overBudget(budget, Batch.named(budget), batch.outcomes().get(0))));
  }

  private static Stream<JsonObject> results(Checked match) {
    Outcome outcome = match.outcome();
    if (outcome == null) {
      return Stream.empty();
    }
    return Stream.concat(
        outcome.groups().stream().map(group -> finding(group, outcome, match)),
        outcome.overBudget().stream()
            .map(budget -> overBudget(budget, match.named(budget.sentence()), outcome)));
  }

  private static JsonObject overBudget(Budget.Spent budget, String sentence, Outcome outcome) {
    return result(BUDGET, Severity.ERROR, Plain.text(sentence), budget.name())
        .and("locations", List.of(at(new JsonObject(), outcome.gate().config().path(), 1)));
  }

  private static JsonObject result(
      String rule, Severity severity, String message, String identity) {
    return JsonObject.of("ruleId", rule)
        .and("level", severity.label())
        .and("message", text(message))
        .and("partialFingerprints", JsonObject.of("gastrace/v1", rule + "/" + identity));
  }

  private static JsonObject finding(FindingGroups.Group group, Outcome outcome, Checked match) {
    Finding worst = group.worst();
    Evidence first = worst.evidence().get(0);
    List<JsonObject> proof = new ArrayList<>();
    for (Evidence step : worst.evidence()) {
      proof.add(
          at(JsonObject.of("id", proof.size() + 1), step.path(), step.line())
              .and("message", text(Plain.text(step.note())))
              .and("properties", JsonObject.of("clock", WallClock.iso(step.clock()))));
    }
    JsonObject properties =
        JsonObject.of("subject", worst.subject())
            .and("cause", worst.cause())
            .and("confidence", worst.confidence().label())
            .and("clock", WallClock.iso(worst.clock()))
            .andIf(!match.name().isEmpty(), "match", match.id());
    boolean hasBaseline = !outcome.gate().baseline().entries().isEmpty();
    boolean baselined = outcome.isBaselined(group);
    String identity = worst.subject() + "/" + worst.cause();
    return result(worst.rule(), worst.severity(), Prose.details(group, outcome), identity)
        .and("occurrenceCount", group.count())
        .and("locations", List.of(at(new JsonObject(), first.path(), first.line())))
        .and("relatedLocations", proof)
        .andIf(hasBaseline, "baselineState", baselined ? "unchanged" : "new")
        .andIf(
            hasBaseline,
            "suppressions",
            baselined ? List.of(JsonObject.of("kind", "external")) : List.of())
        .and("properties", properties);
  }

  private static JsonObject at(JsonObject location, String path, long line) {
    JsonObject file = JsonObject.of("uri", uri(path.replace(File.separatorChar, '/')));
    JsonObject region = JsonObject.of("startLine", Math.max(1, line));
    return location.and(
        "physicalLocation", JsonObject.of("artifactLocation", file).and("region", region));
  }

  /** For a path with forward slashes. A relative one stays relative. */
  static String uri(String path) {
    boolean drive =
        path.startsWith(":/", 1) && path.charAt(0) < 128 && Character.isLetter(path.charAt(0));
    StringBuilder uri =
        new StringBuilder(
            drive
                ? "file:///" + path.substring(0, 2)
                : path.startsWith("//") ? "file:" : path.startsWith("/") ? "file://" : "");
    for (byte b : path.substring(drive ? 2 : 0).getBytes(UTF_8)) {
      if (b > 0 && (Character.isLetterOrDigit(b) || "/-._~!".indexOf(b) >= 0)) {
        uri.append((char) b);
      } else {
        uri.append(String.format(Locale.ROOT, "%%%02X", b & 0xFF));
      }
    }
    return uri.toString();
  }

  /** In a SARIF message, braces are placeholders and {@code [a](b)} is a link. */
  private static JsonObject text(String text) {
    return JsonObject.of("text", text.replace("{", "{{").replace("}", "}}").replace("](", "] ("));
  }
}
