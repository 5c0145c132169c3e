package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Collectors;

/** JUnit XML: a suite for each match. */
public record JunitReport(Writer out) implements BatchReport {

  @Override
  public void finish(Batch batch) throws IOException {
    List<TestCase.Suite> suites = TestCase.suites(batch);
    out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    out.write(
        "<testsuites name=\"gastrace\""
            + totals(suites.stream().flatMap(suite -> suite.cases().stream()).toList())
            + ">\n");
    for (TestCase.Suite suite : suites) {
      write(suite.name(), suite.cases(), suite.notes());
    }
    out.write("</testsuites>\n");
  }

  private void write(String suite, List<TestCase> cases, List<String> notes) throws IOException {
    out.write(
        "  <testsuite"
            + attribute("name", suite)
            + totals(cases)
            + attribute("skipped", count(cases, TestCase.State.SKIPPED))
            + " time=\"0\">\n");
    for (TestCase test : cases) {
      String body =
          switch (test.state()) {
            case PASSED ->
                test.details().isEmpty() ? "" : element("system-out", "", test.details());
            case FAILED -> element("failure", attribute("message", test.message()), test.details());
            case SKIPPED -> element("skipped", attribute("message", test.message()), "");
            case ERROR -> element("error", attribute("message", test.message()), test.details());
          };
      out.write(
          "    <testcase"
              + attribute("classname", suite)
              + attribute("name", test.name())
              + " time=\"0\""
              + (body.isEmpty() ? "/>\n" : ">\n      " + body + "\n    </testcase>\n"));
    }
    if (!notes.isEmpty()) {
      String text = notes.stream().map(Plain::text).collect(Collectors.joining("\n"));
      out.write("    " + element("system-err", "", text) + "\n");
    }
    out.write("  </testsuite>\n");
  }

  private static String totals(List<TestCase> cases) {
    return attribute("tests", Integer.toString(cases.size()))
        + attribute("failures", count(cases, TestCase.State.FAILED))
        + attribute("errors", count(cases, TestCase.State.ERROR));
  }

  private static String count(List<TestCase> cases, TestCase.State state) {
    return Long.toString(cases.stream().filter(test -> test.state() == state).count());
  }

  private static String attribute(String name, String value) {
    return " " + name + "=\"" + escape(value) + '"';
  }

  private static String element(String name, String attributes, String text) {
    return "<"
        + name
        + attributes
        + (text.isEmpty() ? "/>" : ">" + escape(text) + "</" + name + ">");
  }

  /** The text is plain already. XML also has no way to write the last two 16-bit code points. */
  static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace((char) 0xFFFE, (char) 0xFFFD)
        .replace((char) 0xFFFF, (char) 0xFFFD);
  }
}
