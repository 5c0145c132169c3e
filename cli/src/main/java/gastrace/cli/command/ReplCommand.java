package gastrace.cli.command;

import gastrace.cli.gate.Gate;
import gastrace.cli.history.Recording;
import gastrace.cli.query.Interpreter;
import gastrace.cli.query.table.QueryException;
import gastrace.cli.repl.ProgressBar;
import gastrace.cli.repl.Shell;
import gastrace.parsers.input.LineReader;
import gastrace.parsers.input.Source;
import gastrace.parsers.input.Sources;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jline.terminal.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Answers commands from a terminal or, without one, from standard input. */
@Command(
    name = "repl",
    sortOptions = false,
    description = "Load a match once, and take query's commands at a prompt or from a pipe.")
final class ReplCommand implements Callable<Integer> {
  private final Console console;

  @Mixin private final RecordingOptions trace = new RecordingOptions();

  ReplCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    List<String> inputs = trace.inputs.arguments();
    if (inputs.isEmpty() || inputs.contains(Source.STDIN)) {
      throw new UsageException(
          "repl reads its commands from standard input, so name the files to load. To pipe a log or capture in, use query");
    }
    try (Sources sources = trace.inputs.sources(console);
        Terminal terminal = console.terminal() ? Shell.systemTerminal() : null) {
      if (terminal == null) {
        try (Recording recording = trace.load(sources, List.of(), (events, lines) -> {})) {
          return runScript(recording);
        }
      }
      Recording recording;
      try (ProgressBar bar = new ProgressBar(terminal, sources.list())) {
        recording = trace.load(sources, List.of(), bar);
      }
      try (recording) {
        new Shell(terminal, recording, trace.layout, console.environment()).run();
      }
      return 0;
    }
  }

  /** Goes on after a wrong line, and then exits with 2. */
  private int runScript(Recording recording) throws IOException {
    recording.outcome().problems().forEach(console::warn);
    Interpreter interpreter = new Interpreter(recording, trace.layout);
    Interpreter.Output output =
        new Interpreter.Output(console.writer(), 0, console::warn, () -> {});
    LineReader script = new LineReader(console.in(), Source.STDIN);
    int exitCode = 0;
    while (script.next() && !Interpreter.leaves(script.text())) {
      try {
        interpreter.run(script.text(), output);
      } catch (QueryException e) {
        console.warn("line " + script.number() + " of the commands: " + e.getMessage());
        exitCode = Gate.COULD_NOT_RUN;
      }
    }
    return exitCode;
  }
}
