package gastrace.cli.query;

import gastrace.cli.history.Recording;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Layout;
import gastrace.cli.query.table.QueryException;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Runs lines of commands on one trace. */
public final class Interpreter {
  private static final Set<String> LEAVING = Set.of("quit", "exit");

  /**
   * Where an answer goes.
   *
   * @param width the terminal's, or 0 to cut nothing
   * @param notes takes what CSV and JSON have no place for
   * @param checkpoint throws if the user has cancelled
   */
  public record Output(Writer writer, int width, Consumer<String> notes, Runnable checkpoint) {}

  private final Recording recording;
  private final Layout usual;

  public Interpreter(Recording recording, Layout usual) {
    this.recording = recording;
    this.usual = usual;
  }

  /** Finds what is wrong with a line as far as that needs no trace, which may take long to load. */
  public static void check(String line) {
    if (asks(line)) {
      Request.parse(line);
    }
  }

  /** Answers a line that needs no trace, and tells whether it was one. */
  public static boolean help(String line, Layout usual, Writer out) throws IOException {
    Request request = asks(line) ? Request.parse(line) : null;
    if (request == null || !request.verb().name().equals("help")) {
      return false;
    }
    Objects.requireNonNullElse(request.layout(), usual)
        .write(Help.about(request.arguments()), out, 0);
    out.flush();
    return true;
  }

  /** Whether the line is a command with an answer. */
  public static boolean asks(String line) {
    return !line.isBlank() && !line.strip().startsWith("#") && !leaves(line);
  }

  /** Whether a listing has any row. Its first table is the one that its filters select from. */
  public boolean givesRows(String line) {
    return Request.parse(line).ask(recording, () -> {}).tables().stream()
        .limit(1)
        .anyMatch(table -> table.rows().findAny().isPresent());
  }

  public static boolean leaves(String line) {
    return LEAVING.contains(line.strip().toLowerCase(Locale.ROOT));
  }

  /**
   * Answers one line.
   *
   * @throws QueryException if it cannot be answered
   */
  public void run(String line, Output output) throws IOException {
    if (!asks(line)) {
      return;
    }
    Request request = Request.parse(line);
    Layout layout = Objects.requireNonNullElse(request.layout(), usual);
    try {
      Answer answer = request.ask(recording, output.checkpoint());
      layout.write(answer, output.writer(), request.wide() ? 0 : output.width());
      output.writer().flush();
      if (layout != Layout.TABLE) {
        answer.notes().forEach(output.notes());
      }
    } catch (OutOfMemoryError e) {
      throw new QueryException(
          "the answer does not fit in memory. Add a filter, or give it more, for example with GASTRACE_OPTS=-Xmx2g");
    }
  }

  public static boolean isCommand(String word) {
    return Verbs.find(word) != null;
  }
}
