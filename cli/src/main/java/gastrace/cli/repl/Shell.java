package gastrace.cli.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.cli.history.Recording;
import gastrace.cli.query.Interpreter;
import gastrace.cli.query.Suggestions;
import gastrace.cli.query.table.Layout;
import gastrace.cli.query.table.QueryException;
import gastrace.cli.report.Plain;
import gastrace.parsers.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Reads commands from a person at a terminal. Nothing that is typed ends it but quit and Ctrl-D.
 */
public final class Shell {
  private final Terminal terminal;
  private final Interpreter interpreter;
  private final LineReader reader;
  private final boolean hasFindings;

  public Shell(
      Terminal terminal, Recording recording, Layout layout, Map<String, String> environment) {
    this.terminal = terminal;
    this.interpreter = new Interpreter(recording, layout);
    this.hasFindings = !recording.history().findings().isEmpty();
    Suggestions suggestions = new Suggestions(recording);
    this.reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .appName("gastrace")
            .parser(new PromptParser())
            .completer((unused, line, candidates) -> complete(suggestions, line, candidates))
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .option(LineReader.Option.CASE_INSENSITIVE_SEARCH, true)
            .option(LineReader.Option.INSERT_TAB, false)
            .build();
    Path history = historyFile(environment);
    if (history != null) {
      reader.setVariable(LineReader.HISTORY_FILE, history);
    }
  }

  private static void complete(
      Suggestions suggestions, ParsedLine line, List<Candidate> candidates) {
    for (String word : suggestions.after(line.words().subList(0, line.wordIndex()), line.word())) {
      if (word.equals(Plain.text(word))) {
        boolean isWhole = !word.endsWith("=") && !word.endsWith(":");
        candidates.add(new Candidate(word, word, null, null, null, null, isWhole));
      }
    }
  }

  /** The process's own terminal; null if its input is a pipe, or it cannot move the cursor. */
  public static @Nullable Terminal systemTerminal() throws IOException {
    // The jar holds the JNI provider's libraries for Windows, macOS and Linux, and runs on Java 17.
    Terminal terminal =
        TerminalBuilder.builder()
            .system(true)
            .ffm(false)
            .jansi(false)
            .jna(false)
            .dumb(true)
            .encoding(UTF_8)
            .build();
    if (terminal.getType().startsWith(Terminal.TYPE_DUMB)) {
      terminal.close();
      return null;
    }
    return terminal;
  }

  /** Null if no history is to be kept, or it could not be written. */
  private static @Nullable Path historyFile(Map<String, String> environment) {
    String named = environment.get("GASTRACE_HISTORY");
    try {
      Path file =
          named != null
              ? Path.of(named).toAbsolutePath()
              : Path.of(System.getProperty("user.home"), ".gastrace_history");
      Path written = Files.exists(file) ? file : file.getParent();
      return !Files.isDirectory(file) && written != null && Files.isWritable(written) ? file : null;
    } catch (InvalidPathException e) {
      return null;
    }
  }

  public void run() {
    answer("summary --format table");
    terminal
        .writer()
        .println(
            "\nStart with "
                + (hasFindings ? "findings" : "keys")
                + ", diff or around TIME. help lists the commands, Tab completes, Ctrl-D leaves.");
    for (String typed = read(); typed != null; typed = read()) {
      for (String line : typed.lines().toList()) {
        if (Interpreter.leaves(line)) {
          return;
        }
        answer(line);
      }
    }
  }

  private @Nullable String read() {
    try {
      return reader.readLine("gastrace> ");
    } catch (UserInterruptException e) {
      return "";
    } catch (EndOfFileException e) {
      return null;
    }
  }

  private void answer(String line) {
    Cancellation cancellation = new Cancellation();
    Terminal.SignalHandler before =
        terminal.handle(Terminal.Signal.INT, signal -> cancellation.request());
    try {
      interpreter.run(
          line,
          new Interpreter.Output(
              new Pager(terminal, cancellation),
              terminal.getWidth(),
              note -> say("note: " + note),
              cancellation::check));
    } catch (Cancellation.Cancelled e) {
      say("(stopped)");
    } catch (QueryException | InputException e) {
      say(String.valueOf(e.getMessage()));
    } catch (IOException | RuntimeException e) {
      say("internal error, please report it: " + e);
    } finally {
      terminal.handle(Terminal.Signal.INT, before);
      terminal.flush();
    }
  }

  private void say(String message) {
    terminal.writer().println(Plain.text(message));
  }
}
