package gastrace.cli.report;

import java.io.IOException;
import java.io.Writer;

/**
 * Passes JSON on with the CI commands in its strings escaped, so that it parses to the same values
 * and a build agent obeys none of it. Jackson's own escapes see one character at a time.
 */
public final class CiSafeWriter extends Writer {
  private final Writer out;

  /** The text since the last quotation mark, which no command spans. */
  private final StringBuilder held = new StringBuilder();

  public CiSafeWriter(Writer out) {
    this.out = out;
  }

  @Override
  public void write(char[] text, int offset, int length) throws IOException {
    for (int i = offset; i < offset + length; i++) {
      held.append(text[i]);
      if (text[i] == '"') {
        passOn();
      }
    }
  }

  private void passOn() throws IOException {
    out.write(Plain.withoutCiCommands(held.toString()));
    held.setLength(0);
  }

  /** Call it only between values. */
  @Override
  public void flush() throws IOException {
    passOn();
    out.flush();
  }

  /** Leaves the other writer open. */
  @Override
  public void close() throws IOException {
    flush();
  }
}
