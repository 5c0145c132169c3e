package gastrace.cli.command;

import gastrace.cli.history.Recording;
import gastrace.cli.query.Interpreter;
import gastrace.parsers.input.Sources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs REPL commands without a terminal. */
@Command(
    name = "query",
    sortOptions = false,
    description = "Answer a question about a match, such as why Health was wrong.",
    footer = {"", "List the commands with: gastrace query -c help"})
final class QueryCommand implements Callable<Integer> {
  private final Console console;

  @Option(
      names = {"-c", "--command"},
      required = true,
      paramLabel = "COMMAND",
      description = "A command in double quotes, such as \"why Health\". Repeat -c for more.")
  private List<String> commands = new ArrayList<>();

  @Option(
      names = "--expect-none",
      description =
          "Exit 1 if any command gives a row, and 3 if the input cannot show what it asks about.")
  private boolean expectNone;

  @Mixin private final RecordingOptions trace = new RecordingOptions();

  QueryCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    commands.forEach(Interpreter::check);
    ExpectNone expectation = expectNone ? new ExpectNone(commands) : null;
    if (commands.size() == 1 && Interpreter.help(commands.get(0), trace.layout, console.writer())) {
      return 0;
    }

    try (Sources sources = trace.inputs.sources(console);
        Recording recording =
            trace.load(
                sources,
                expectation == null ? List.of() : expectation.probes(),
                (events, lines) -> {})) {
      recording.outcome().problems().forEach(console::warn);
      Interpreter interpreter = new Interpreter(recording, trace.layout);
      Interpreter.Output output =
          new Interpreter.Output(console.writer(), 0, console::warn, () -> {});
      if (expectation != null) {
        return expectation.run(recording, interpreter, output, console);
      }
      for (String command : commands) {
        interpreter.run(command, output);
      }
      return 0;
    }
  }
}
