package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.cli.report.Plain;
import java.io.BufferedWriter;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Locale;
import java.util.Map;

/**
 * The process's standard streams, which tests replace.
 *
 * @param terminal whether standard output is a terminal
 */
public record Console(
    InputStream in,
    OutputStream out,
    OutputStream err,
    boolean terminal,
    Map<String, String> environment) {
  static Console system() {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    OutputStream err = new FileOutputStream(FileDescriptor.err);
    boolean terminal = isTerminal();
    if (terminal && File.separatorChar == '\\') {
      out = WindowsConsole.around(out, WindowsConsole.OUTPUT_HANDLE);
      err = WindowsConsole.around(err, WindowsConsole.ERROR_HANDLE);
    }
    return new Console(System.in, out, err, terminal, System.getenv());
  }

  /** Java calls it a console only if the input is one too, so the launcher says what it saw. */
  @SuppressWarnings(
      "SystemConsoleNull") // From Java 22 to 24 it is never null, and the launcher decides.
  private static boolean isTerminal() {
    String told = System.getProperty("gastrace.terminal");
    return told != null ? Boolean.parseBoolean(told) : System.console() != null;
  }

  public boolean colour() {
    return terminal
        && environment.getOrDefault("NO_COLOR", "").isEmpty()
        && !"dumb".equals(environment.get("TERM"));
  }

  /** Standard output as UTF-8, whatever the locale. Flush it; do not close it. */
  public Writer writer() {
    return new BufferedWriter(new OutputStreamWriter(out, UTF_8));
  }

  /** Something to write. */
  @FunctionalInterface
  interface Printing {
    void write(Writer out) throws IOException;
  }

  /**
   * Writes to standard output. False if its reader, such as {@code head}, has all that it wants.
   */
  boolean print(Printing printing) throws IOException {
    try {
      Writer text = writer();
      printing.write(text);
      text.flush();
      return true;
    } catch (IOException | UncheckedIOException e) {
      // Java tells that from a full disk only in words.
      if (String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("pipe")) {
        return false;
      }
      throw e;
    }
  }

  /** Writes one line to standard error. */
  public void warn(String message) {
    PrintWriter writer = new PrintWriter(new OutputStreamWriter(err, UTF_8));
    writer.println("gastrace: " + Plain.text(message));
    writer.flush();
  }
}
