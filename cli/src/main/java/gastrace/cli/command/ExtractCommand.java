package gastrace.cli.command;

import static java.util.Objects.requireNonNull;

import gastrace.cli.extract.Extract;
import gastrace.cli.extract.Extractor;
import gastrace.cli.extract.Receipt;
import gastrace.cli.extract.Window;
import gastrace.cli.gate.Gate;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.history.Recording;
import gastrace.cli.history.Session;
import gastrace.cli.query.table.Moment;
import gastrace.cli.query.table.TraceClock;
import gastrace.cli.report.Plain;
import gastrace.parsers.input.Sources;
import gastrace.parsers.redact.Pseudonyms;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Writes a part of a trace to a zip file that can be shared. */
@Command(
    name = "extract",
    sortOptions = false,
    description =
        "Cut logs or captures down to one finding or time range, and hide its names, to share it.")
final class ExtractCommand implements Callable<Integer> {
  private final Console console;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The zip file to write.")
  private @Nullable Path output;

  @Option(
      names = "--finding",
      paramLabel = "N",
      description = "Keep what this finding needs. gastrace query -c findings numbers them.")
  private @Nullable Integer number;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "Keep from this time: seconds, HH:MM or HH:MM:SS.")
  private @Nullable String from;

  @Option(names = "--to", paramLabel = "TIME", description = "Keep up to this time.")
  private @Nullable String to;

  @Option(
      names = "--redact",
      description = "Replace every name, and drop all that is not understood.")
  private boolean redact;

  @Option(
      names = "--map",
      paramLabel = "FILE",
      description = "Keep the private table of names in this file. An existing table is added to.")
  private @Nullable Path map;

  @Mixin private final InputOptions inputs = new InputOptions();
  @Mixin private final RuleOptions rules = new RuleOptions();

  ExtractCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    OutputFile zip = new OutputFile("--output", requireNonNull(output));
    NameMapFile table = map == null ? null : new NameMapFile(new OutputFile("--map", map));
    Gate gate = rules.gate();
    checkUsage(zip, table, gate);
    Pseudonyms names = new Pseudonyms();
    if (table != null) {
      table.readInto(names);
    }
    Path draft = Files.createTempFile("gastrace-", ".zip");
    draft.toFile().deleteOnExit();
    try (Sources sources = inputs.sources(console);
        Recording input =
            Recording.load(
                sources, inputs.overrides(), inputs.match(), gate, (events, lines) -> {})) {
      input.outcome().problems().forEach(console::warn);
      Extractor extractor = new Extractor(input, inputs.overrides(), redact ? names : null, draft);
      List<Finding> findings = input.history().findings();
      Finding wanted = number == null ? null : numbered(number, findings);
      Extract extract = wanted == null ? extractor.of(windows(input)) : extractor.around(wanted);
      if (extract == null) {
        throw new UsageException(
            "nothing was written, because even its whole match does not give finding "
                + number
                + (redact
                    ? " once redacted. It may rest on a name, or on a line that gastrace does not know"
                    : " when it is read without the other matches"));
      }
      if (table != null) {
        table.write(names);
      }
      try (InputStream content = Files.newInputStream(draft)) {
        zip.write(content);
      }
      for (String line : Receipt.of(extract, zip.path().toString(), findings, wanted)) {
        console.print(out -> out.write(Plain.text(line) + "\n"));
      }
    } finally {
      Files.deleteIfExists(draft);
    }
    return 0;
  }

  private void checkUsage(OutputFile zip, @Nullable NameMapFile table, Gate gate) {
    boolean range = from != null || to != null;
    if (number != null && range) {
      throw new UsageException("give either --finding, or --from and --to");
    } else if (number == null && !range && !redact) {
      throw new UsageException(
          "say what to extract: --finding N, --from TIME --to TIME, or --redact alone for everything");
    } else if (table != null && !redact) {
      throw new UsageException("--map needs --redact");
    } else if (zip.path().toString().equals("-")) {
      throw zip.refusal("give the name of a zip file");
    }
    List<String> used = new ArrayList<>(inputs.arguments());
    used.add(gate.config().path());
    zip.refuseToReplace(used);
    if (table != null) {
      used.add(zip.path().toString());
      table.file().refuseToReplace(used);
    }
  }

  private static Finding numbered(int number, List<Finding> findings) {
    if (number < 1 || number > findings.size()) {
      throw new UsageException(
          "there is no finding %d: the input has %s. List them with gastrace query -c findings"
              .formatted(number, Words.count(findings.size(), "finding")));
    }
    return findings.get(number - 1);
  }

  private List<Window> windows(Recording input) {
    List<Session> sessions = input.history().sessions();
    if (sessions.isEmpty()) {
      throw new UsageException("the input holds no ability-system events to extract");
    } else if (from == null && to == null) {
      return sessions.stream().map(Window::whole).toList();
    }
    TraceClock clock = new TraceClock(input);
    Moment start = from == null ? null : clock.moment(from);
    Moment end = to == null ? null : clock.moment(to);
    clock.notices().forEach(console::warn);
    List<Window> windows = new ArrayList<>();
    for (Session session : sessions) {
      double first = start == null ? Double.NEGATIVE_INFINITY : start.from(session);
      double last = end == null ? Double.POSITIVE_INFINITY : end.to(session);
      if (first > last) {
        throw new UsageException("--from " + from + " is after --to " + to);
      } else if (session.streams().stream().anyMatch(RecordedStream::isTimed)
          && input.history().events().between(session, first, last).findAny().isPresent()) {
        windows.add(new Window(session, first, last));
      }
    }
    if (windows.size() != 1) {
      throw new UsageException(
          windows.isEmpty()
              ? "the input has no event with a time in that range. gastrace matches shows when it ran"
              : windows.size()
                  + " matches have that time. Choose one with --match; gastrace matches lists them");
    }
    return windows;
  }
}
