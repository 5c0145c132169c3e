package gastrace.cli.command;

import gastrace.cli.gate.Outcome;
import gastrace.cli.report.CiSafeWriter;
import gastrace.parsers.align.MatchChoice;
import gastrace.parsers.align.Scope;
import gastrace.parsers.align.StreamNames;
import gastrace.parsers.capture.CaptureWriter;
import gastrace.parsers.event.Event;
import gastrace.parsers.input.Sources;
import gastrace.parsers.input.Spool;
import gastrace.parsers.load.Feed;
import gastrace.parsers.load.Lane;
import gastrace.parsers.load.Trace;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Writes any input as a capture. */
@Command(name = "convert", description = "Write the events of any input as a version 1 capture.")
final class ConvertCommand implements Callable<Integer> {
  private final Console console;

  @Mixin private final InputOptions inputs = new InputOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the capture to this file, not to standard output.")
  private @Nullable Path output;

  ConvertCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    if (output == null || output.toString().equals("-")) {
      console.print(this::convert);
      return 0;
    }
    OutputFile file = new OutputFile("--output", output);
    file.refuseToReplace(inputs.arguments());
    try (Spool capture = new Spool()) {
      convert(capture.writer());
      file.write(capture.read());
    }
    return 0;
  }

  private void convert(Writer out) throws IOException {
    MatchChoice choice = inputs.match();
    try (Sources sources = inputs.sources(console);
        Trace trace = new Trace(sources.list(), inputs.overrides())) {
      // The first pass finds every file that holds several processes, so that the second cannot
      // start again.
      Scope scope = trace.read(lanes -> copy(choice.scope(lanes), event -> {}));
      Outcome.problems(trace.tallies(scope.lanes()), sources.notices()).forEach(console::warn);
      try (CaptureWriter writer = new CaptureWriter(new CiSafeWriter(out))) {
        copy(scope, writer);
      }
    }
  }

  private static Scope copy(Scope scope, Consumer<Event> out) {
    StreamNames names = scope.names();
    for (Lane lane : scope.lanes()) {
      try (Feed feed = lane.open(true)) {
        for (List<Event> batch = feed.next(); !batch.isEmpty(); batch = feed.next()) {
          for (Event event : batch) {
            names.claim(event);
            out.accept(event);
          }
        }
      }
    }
    return scope;
  }
}
