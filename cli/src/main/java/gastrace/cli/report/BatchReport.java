package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Outcome;
import java.io.IOException;
import java.io.Writer;

/** A format that can also report many matches. */
public interface BatchReport extends Report {
  /** For a format with a row for each occurrence: writes one match's rows, and nothing else. */
  default Report rows(Writer out, Object id) throws IOException {
    return outcome -> {};
  }

  /** After every match's rows. */
  void finish(Batch batch) throws IOException;

  @Override
  default void finish(Outcome outcome) throws IOException {
    finish(Batch.of(outcome));
  }
}
