package gastrace.cli.repl;

import java.io.IOException;
import java.io.Writer;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.utils.NonBlockingReader;

/**
 * Passes an answer to the terminal a screen at a time. Rows that are never shown are never made.
 */
final class Pager extends Writer {
  private static final String PROMPT = "-- more: Space a page, Enter a line, a all, q stop --";
  private static final int POLL_MILLIS = 100;
  private static final int CTRL_C = 3;
  private static final int CTRL_D = 4;

  private final Terminal terminal;
  private final Cancellation cancellation;
  private long linesLeft;

  Pager(Terminal terminal, Cancellation cancellation) {
    this.terminal = terminal;
    this.cancellation = cancellation;
    this.linesLeft = page();
  }

  private long page() {
    return terminal.getHeight() > 2 ? terminal.getHeight() - 2 : Long.MAX_VALUE;
  }

  @Override
  public void write(char[] text, int offset, int length) throws IOException {
    cancellation.check();
    int start = offset;
    for (int i = offset; i < offset + length; i++) {
      if (linesLeft == 0) {
        linesLeft = ask();
      }
      if (text[i] == '\n' || i == offset + length - 1) {
        terminal.writer().write(text, start, i + 1 - start);
        start = i + 1;
        linesLeft -= text[i] == '\n' ? 1 : 0;
      }
    }
  }

  private long ask() throws IOException {
    Attributes cooked = terminal.enterRawMode();
    terminal.writer().write(PROMPT);
    flush();
    try {
      while (true) {
        cancellation.check();
        switch (terminal.reader().read(POLL_MILLIS)) {
          case ' ' -> {
            return page();
          }
          case '\r', '\n' -> {
            return 1;
          }
          case 'a' -> {
            return Long.MAX_VALUE;
          }
          case 'q', CTRL_C, CTRL_D, NonBlockingReader.EOF -> cancellation.request();
          default -> {}
        }
      }
    } finally {
      terminal.writer().write("\r" + " ".repeat(PROMPT.length()) + "\r");
      flush();
      terminal.setAttributes(cooked);
    }
  }

  @Override
  public void flush() {
    terminal.flush();
  }

  @Override
  public void close() {
    flush();
  }
}
