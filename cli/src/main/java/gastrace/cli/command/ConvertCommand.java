package gastrace.cli.command;

import gastrace.cli.gate.Outcome;
import gastrace.parsers.align.StreamNames;
import gastrace.parsers.capture.CaptureWriter;
import gastrace.parsers.event.Event;
import gastrace.parsers.input.Sources;
import gastrace.parsers.load.Feed;
import gastrace.parsers.load.Lane;
import gastrace.parsers.load.Trace;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Writes any input as a capture. */
@Command(name = "convert", description = "Write the events of any input as a version 1 capture.")
final class ConvertCommand implements Callable<Integer> {
  private final Console console;

  @Mixin private final InputOptions inputs = new InputOptions();

  ConvertCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    try (Sources sources = inputs.sources(console);
        Trace trace = new Trace(sources.list(), inputs.overrides())) {
      // The first pass finds every file that holds several processes, so that the second cannot
      // start again.
      trace.read(lanes -> copy(lanes, event -> {}));
      Outcome.problems(trace.tallies(), sources.notices()).forEach(console::warn);
      try (CaptureWriter writer = new CaptureWriter(console.writer())) {
        trace.read(lanes -> copy(lanes, writer));
      }
    }
    return 0;
  }

  private static List<Lane> copy(List<Lane> lanes, Consumer<Event> out) {
    StreamNames names = new StreamNames();
    for (Lane lane : lanes) {
      try (Feed feed = lane.open(true)) {
        for (List<Event> batch = feed.next(); !batch.isEmpty(); batch = feed.next()) {
          for (Event event : batch) {
            names.claim(event);
            out.accept(event);
          }
        }
      }
    }
    return lanes;
  }
}
