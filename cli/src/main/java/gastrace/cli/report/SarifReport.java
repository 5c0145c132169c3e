package gastrace.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Budget;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Outcome;
import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;

/** SARIF 2.1.0: a result for each finding, with its proof as related locations. */
public final class SarifReport implements BatchReport {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
  private static final String BUDGET = "budget";

  private final JsonGenerator json;

  public SarifReport(Writer out) throws IOException {
    json = JsonStyle.REPORT.generator(out);
  }

  @Override
  public void finish(Batch batch) throws IOException {
    json.writeStartObject();
    json.writeStringField("$schema", SCHEMA);
    json.writeStringField("version", "2.1.0");
    json.writeArrayFieldStart("runs");
    json.writeStartObject();
    tool(batch);
    invocation(batch);
    json.writeArrayFieldStart("results");
    for (Checked match : batch.matches()) {
      if (match.outcome() != null) {
        results(match, match.outcome());
      }
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }

  private void tool(Batch batch) throws IOException {
    json.writeObjectFieldStart("tool");
    json.writeObjectFieldStart("driver");
    json.writeStringField("name", "gastrace");
    String version = SarifReport.class.getPackage().getImplementationVersion();
    if (version != null) {
      json.writeStringField("version", version);
    }
    json.writeArrayFieldStart("rules");
    for (RuleInfo rule : Catalog.infos()) {
      rule(rule.name(), rule.summary(), rule.severity(), "Run: gastrace explain " + rule.name());
    }
    if (batch.outcomes().stream().anyMatch(outcome -> !outcome.budgets().isEmpty())) {
      rule(BUDGET, "A budget is exceeded", Severity.ERROR, "The config file sets the budgets.");
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndObject();
  }

  private void rule(String id, String summary, Severity severity, String help) throws IOException {
    json.writeStartObject();
    json.writeStringField("id", id);
    text("shortDescription", summary);
    text("fullDescription", summary + ".");
    text("help", help);
    json.writeObjectFieldStart("defaultConfiguration");
    json.writeStringField("level", severity.label());
    json.writeEndObject();
    json.writeEndObject();
  }

  /** Without this, a run that could judge nothing would look like a clean one. */
  private void invocation(Batch batch) throws IOException {
    json.writeArrayFieldStart("invocations");
    json.writeStartObject();
    json.writeBooleanField(
        "executionSuccessful",
        batch.matches().stream()
            .allMatch(match -> match.outcome() != null && match.outcome().inputFault() == null));
    json.writeArrayFieldStart("toolExecutionNotifications");
    for (String problem : batch.problems()) {
      json.writeStartObject();
      json.writeStringField("level", "warning");
      text("message", Plain.text(problem));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
  }

  private void results(Checked match, Outcome outcome) throws IOException {
    for (FindingGroups.Group group : outcome.groups()) {
      result(group, outcome, match);
    }
    for (Budget.Spent budget : outcome.overBudget()) {
      startResult(
          BUDGET, Severity.ERROR, Plain.text(match.named(budget.sentence())), budget.name());
      location(outcome.gate().config().path(), 1);
      json.writeEndObject();
    }
  }

  private void startResult(String rule, Severity severity, String message, String identity)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("ruleId", rule);
    json.writeStringField("level", severity.label());
    text("message", message);
    json.writeObjectFieldStart("partialFingerprints");
    json.writeStringField("gastrace/v1", rule + "/" + identity);
    json.writeEndObject();
  }

  private void result(FindingGroups.Group group, Outcome outcome, Checked match)
      throws IOException {
    Finding worst = group.worst();
    startResult(
        worst.rule(),
        worst.severity(),
        Prose.details(group, outcome),
        worst.subject() + "/" + worst.cause());
    json.writeNumberField("occurrenceCount", group.count());
    location(worst.evidence().get(0).path(), worst.evidence().get(0).line());
    json.writeArrayFieldStart("relatedLocations");
    int id = 0;
    for (Evidence step : worst.evidence()) {
      json.writeStartObject();
      json.writeNumberField("id", ++id);
      physicalLocation(step.path(), step.line());
      text("message", Plain.text(step.note()));
      json.writeEndObject();
    }
    json.writeEndArray();
    if (!outcome.gate().baseline().entries().isEmpty()) {
      baselineState(outcome.isBaselined(group));
    }
    json.writeObjectFieldStart("properties");
    json.writeStringField("subject", worst.subject());
    json.writeStringField("cause", worst.cause());
    json.writeStringField("confidence", worst.confidence().label());
    if (!match.name().isEmpty()) {
      json.writeStringField("match", match.name());
    }
    json.writeEndObject();
    json.writeEndObject();
  }

  private void baselineState(boolean baselined) throws IOException {
    json.writeStringField("baselineState", baselined ? "unchanged" : "new");
    json.writeArrayFieldStart("suppressions");
    if (baselined) {
      json.writeStartObject();
      json.writeStringField("kind", "external");
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void location(String path, long line) throws IOException {
    json.writeArrayFieldStart("locations");
    json.writeStartObject();
    physicalLocation(path, line);
    json.writeEndObject();
    json.writeEndArray();
  }

  private void physicalLocation(String path, long line) throws IOException {
    json.writeObjectFieldStart("physicalLocation");
    json.writeObjectFieldStart("artifactLocation");
    json.writeStringField("uri", uri(path.replace(File.separatorChar, '/')));
    json.writeEndObject();
    json.writeObjectFieldStart("region");
    json.writeNumberField("startLine", Math.max(1, line));
    json.writeEndObject();
    json.writeEndObject();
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
  private void text(String field, String text) throws IOException {
    json.writeObjectFieldStart(field);
    json.writeStringField("text", text.replace("{", "{{").replace("}", "}}").replace("](", "] ("));
    json.writeEndObject();
  }
}
