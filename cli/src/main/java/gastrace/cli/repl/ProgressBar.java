package gastrace.cli.repl;

import gastrace.cli.history.Recording;
import gastrace.parsers.input.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jline.terminal.Terminal;

/** Shows how far a long load has come. */
public final class ProgressBar implements Recording.Progress, AutoCloseable {
  private static final long REDRAW_NANOS = 250_000_000;
  private static final int SAMPLED_BYTES = 1 << 20;
  private static final int CELLS = 30;

  private final Terminal terminal;
  private final double expectedLines;
  private long drawnAt = System.nanoTime();
  private int drawn;

  public ProgressBar(Terminal terminal, List<Source> sources) {
    this.terminal = terminal;
    this.expectedLines =
        sources.stream()
            .mapToDouble(source -> source.file().map(ProgressBar::estimateLines).orElse(Double.NaN))
            .sum();
  }

  /** From the length of the first lines. */
  private static double estimateLines(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] start = in.readNBytes(SAMPLED_BYTES);
      return (double) IntStream.range(0, start.length).filter(i -> start[i] == '\n').count()
          * Files.size(file)
          / Math.max(1, start.length);
    } catch (IOException reportedByTheLoad) {
      return Double.NaN;
    }
  }

  @Override
  public void advanced(int events, Map<String, Long> lines) {
    if (System.nanoTime() - drawnAt < REDRAW_NANOS) {
      return;
    }
    drawnAt = System.nanoTime();
    double share =
        Math.min(0.99, lines.values().stream().mapToLong(Long::longValue).sum() / expectedLines);
    int full = (int) (share * CELLS);
    String bar =
        Double.isNaN(share)
            ? ""
            : "["
                + "#".repeat(full)
                + "-".repeat(CELLS - full)
                + "] "
                + (int) (share * 100)
                + "%  ";
    String text = String.format(Locale.ROOT, "Loading %s%,d events", bar, events);
    drawn = Math.max(drawn, text.length());
    terminal.writer().write("\r" + text + " ".repeat(drawn - text.length()));
    terminal.flush();
  }

  @Override
  public void close() {
    terminal.writer().write("\r" + " ".repeat(drawn) + "\r");
    terminal.flush();
  }
}
