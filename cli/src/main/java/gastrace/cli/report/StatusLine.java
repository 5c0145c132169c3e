package gastrace.cli.report;

import gastrace.cli.follow.Progress;
import gastrace.cli.gate.Triage;
import gastrace.rules.engine.Words;
import java.io.IOException;
import java.io.Writer;

/** The last line of a terminal during live play, which is written over as the play goes on. */
public final class StatusLine {
  /** A line that wraps cannot be written over. */
  private static final int WIDTH = 77;

  /** The terminal's echo of Ctrl-C. */
  private static final int ECHO = "^C".length();

  private final Writer out;
  private String shown = "";

  public StatusLine(Writer out) {
    this.out = out;
  }

  public void show(Progress progress, Triage triage) throws IOException {
    String state =
        progress.inputs() == 0
            ? "Waiting for a log."
            : Words.count(progress.inputs(), "log")
                + ", "
                + Words.count(progress.lines(), "line")
                + ". "
                + TextReport.counts(triage)
                + ".";
    String hinted = state + " Ctrl-C prints the summary.";
    String text =
        hinted.length() <= WIDTH ? hinted : state.substring(0, Math.min(WIDTH, state.length()));
    if (!text.equals(shown)) {
      clear();
      out.write(text);
      shown = text;
    }
  }

  /** Call it before anything else is written. */
  public void clear() throws IOException {
    if (!shown.isEmpty()) {
      out.write("\r" + " ".repeat(shown.length() + ECHO) + "\r");
      shown = "";
    }
  }
}
