package gastrace.cli.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.cli.history.Recording;
import gastrace.cli.query.answer.Question;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Layout;
import gastrace.cli.query.table.QueryException;
import gastrace.cli.query.table.Row;
import gastrace.cli.query.table.Table;
import gastrace.cli.report.WholeFile;
import gastrace.parsers.input.InputException;
import gastrace.parsers.input.Source;
import gastrace.parsers.input.Sources;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes answers to files that a spreadsheet or DuckDB opens as they are. */
final class Export {
  private static final List<String> EVERYTHING =
      List.of(
          "findings",
          "keys",
          "events",
          "attrs",
          "effects",
          "cues",
          "tags",
          "predictions",
          "cooldowns",
          "ends",
          "diff",
          "stats");
  private static final Columns WRITTEN = Columns.of("file table rows", "");

  private Export() {}

  static Answer export(Question question) {
    String target = question.arguments().get(0);
    List<String> command = question.arguments().subList(1, question.arguments().size());
    int dot = target.lastIndexOf('.');
    String extension = target.substring(dot + 1).toLowerCase(Locale.ROOT);
    boolean oneFile = dot >= 0 && (extension.equals("csv") || extension.equals("json"));
    if (oneFile == command.isEmpty()) {
      throw new QueryException(
          "usage: export FOLDER for every table, or export FILE.csv COMMAND or export FILE.json COMMAND for one");
    }
    Layout layout =
        oneFile
            ? Layout.named(extension)
            : "json".equalsIgnoreCase(question.options().get(Request.FORMAT))
                ? Layout.JSON
                : Layout.CSV;
    List<Row> written = new ArrayList<>();
    Set<String> notes = new LinkedHashSet<>();
    try {
      for (List<String> words :
          oneFile ? List.of(command) : EVERYTHING.stream().map(List::of).toList()) {
        Answer answer = Request.parse(words).ask(question.recording(), question.checkpoint());
        notes.addAll(answer.notes());
        List<Table> tables = answer.tables();
        for (Table table : tables) {
          String name = table.name() + "." + layout.label();
          Path file =
              !oneFile
                  ? Path.of(target, name)
                  : Path.of(tables.size() == 1 ? target : target.substring(0, dot) + "-" + name);
          long rows = write(table, layout, file, question.recording());
          written.add(Row.of(file.toString(), table.name(), rows));
        }
      }
    } catch (IOException e) {
      throw new QueryException("cannot write " + target + ": " + InputException.reason(e));
    } catch (InvalidPathException e) {
      throw new QueryException("cannot write " + target + ": " + e.getReason());
    }
    Answer answer = new Answer().table(new Table("written", WRITTEN, written.stream()));
    notes.forEach(answer::note);
    return answer;
  }

  /** A file is replaced whole or not at all. */
  private static long write(Table table, Layout layout, Path file, Recording recording)
      throws IOException {
    if (Files.exists(file)
        && (!Files.isRegularFile(file) || Sources.mayHoldTrace(file) || isInput(file, recording))) {
      throw new QueryException(
          "will not replace " + file + ": it may be a log or a capture, or is no plain file");
    }
    long[] rows = {0};
    WholeFile.replace(
        file,
        bytes -> {
          Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
          // Excel reads a CSV file as UTF-8 only if it has a byte order mark.
          out.write(layout == Layout.CSV ? "\uFEFF" : "");
          layout.writeData(List.of(table.withRows(table.rows().peek(row -> rows[0]++))), out);
          out.flush();
        });
    return rows[0];
  }

  private static boolean isInput(Path file, Recording recording) throws IOException {
    for (Source source : recording.sources()) {
      Path input = source.file().orElse(null);
      if (input != null && Files.exists(input) && Files.isSameFile(input, file)) {
        return true;
      }
    }
    return false;
  }
}
