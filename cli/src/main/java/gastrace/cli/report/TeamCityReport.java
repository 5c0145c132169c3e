package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Outcome;
import gastrace.rules.engine.Severity;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** TeamCity service messages: a test suite for each match, and statistics to chart. */
public record TeamCityReport(Writer out) implements BatchReport {

  @Override
  public void finish(Batch batch) throws IOException {
    for (TestCase.Suite suite : TestCase.suites(batch)) {
      message("testSuiteStarted", "name", suite.name());
      for (TestCase test : suite.cases()) {
        write(test);
      }
      message("testSuiteFinished", "name", suite.name());
    }
    for (String problem : batch.problems()) {
      message("message", "text", Plain.text(problem), "status", "WARNING");
    }
    for (Severity severity : Severity.values()) {
      statistic(severity.label() + "s", batch, outcome -> outcome.triage().fresh(severity));
    }
    statistic("baselined", batch, outcome -> outcome.triage().baselined());
    statistic("keys", batch, outcome -> outcome.result().keys().total());
    statistic("rejected", batch, outcome -> outcome.result().keys().rejected());
  }

  private void write(TestCase test) throws IOException {
    String name = test.name();
    message("testStarted", "name", name);
    switch (test.state()) {
      case FAILED, ERROR ->
          message("testFailed", "name", name, "message", test.message(), "details", test.details());
      case SKIPPED -> message("testIgnored", "name", name, "message", test.message());
      case PASSED -> {
        if (!test.details().isEmpty()) {
          message("testStdOut", "name", name, "out", test.details());
        }
      }
    }
    message("testFinished", "name", name);
  }

  private void statistic(String key, Batch batch, ToLongFunction<Outcome> value)
      throws IOException {
    long total = batch.outcomes().stream().mapToLong(value).sum();
    message("buildStatisticValue", "key", "gastrace." + key, "value", Long.toString(total));
  }

  private void message(String type, String... namesAndValues) throws IOException {
    StringBuilder line = new StringBuilder("##teamcity[").append(type);
    for (int i = 0; i < namesAndValues.length; i += 2) {
      line.append(' ').append(namesAndValues[i]).append("='");
      namesAndValues[i + 1].chars().forEach(c -> line.append(escape((char) c)));
      line.append('\'');
    }
    out.write(line.append("]\n").toString());
  }

  /** All but ASCII is escaped, since the agent reads the output in its own code page. */
  private static String escape(char c) {
    return switch (c) {
      case '\'', '|', '[', ']' -> "|" + c;
      case '\n' -> "|n";
      default -> c > '~' ? String.format(Locale.ROOT, "|0x%04X", (int) c) : String.valueOf(c);
    };
  }
}
