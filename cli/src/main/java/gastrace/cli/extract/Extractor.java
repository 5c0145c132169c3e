package gastrace.cli.extract;

import gastrace.cli.history.Key;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.history.Recording;
import gastrace.cli.history.Session;
import gastrace.parsers.align.MatchChoice;
import gastrace.parsers.event.Side;
import gastrace.parsers.input.InputException;
import gastrace.parsers.input.Source;
import gastrace.parsers.input.Sources;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.redact.Pseudonyms;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Severity;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes cuts of a trace to a draft zip file, and checks each as its recipient would. */
public final class Extractor {
  /** In seconds. A finding is judged a round trip and a second after its last cause. */
  private static final double FIRST_MARGIN = 2;

  /** How many wider cuts are tried to be rid of findings that only the cut causes. */
  private static final int TIDYING_CUTS = 3;

  private static final LocalDateTime NO_DATE = LocalDateTime.of(2000, 1, 1, 0, 0);

  private final Recording input;
  private final Overrides overrides;

  private final @Nullable Pseudonyms names;
  private final Path draft;

  /** Without {@code names}, nothing is redacted. The draft holds the extract that was returned. */
  public Extractor(Recording input, Overrides overrides, @Nullable Pseudonyms names, Path draft) {

    this.input = input;
    this.overrides = overrides;

    this.names = names;
    this.draft = draft;
  }

  /** Null if not even its whole match gives the finding again. */
  public @Nullable Extract around(Finding finding) throws IOException {
    Window core = span(finding);
    Extract smallest = null;
    int triesLeft = TIDYING_CUTS;
    for (double margin = FIRST_MARGIN; ; margin *= 2) {
      Window window = core.widened(margin);
      Extract extract = of(List.of(window));
      if (extract.surviving().contains(finding)) {
        if (extract.added().isEmpty()) {
          return extract;
        }
        smallest = smallest == null ? extract : smallest;
      }
      if (window.isWhole() || (smallest != null && triesLeft-- == 0)) {
        return smallest == null ? null : of(smallest.windows());
      }
    }
  }

  private Window span(Finding finding) {
    Session session = input.history().match(finding.match());
    DoubleSummaryStatistics times =
        finding.evidence().stream().mapToDouble(Evidence::time).summaryStatistics();
    times.accept(finding.time());
    Key key = input.history().keyOf(finding, session);
    if (key != null) {
      times.accept(key.openedAt());
    }
    return Double.isNaN(times.getMin())
        ? Window.whole(session)
        : new Window(session, times.getMin(), times.getMax());
  }

  /** Earlier values come without their causes. If that makes false findings, they are left out. */
  public Extract of(List<Window> windows) throws IOException {
    Extract full = checked(windows, true);
    if (full.added().isEmpty() || full.parts().stream().noneMatch(part -> part.hasEarlierValues)) {
      return full;
    }
    Extract lean = checked(windows, false);
    return lean.added().size() < full.added().size()
            && lean.surviving().containsAll(full.surviving())
        ? lean
        : checked(windows, true);
  }

  private Extract checked(List<Window> windows, boolean earlierValues) throws IOException {
    List<Part> parts =
        write(Cut.of(input.sources(), input.history().events(), windows, earlierValues));
    Map<String, Part> byPath = new LinkedHashMap<>();
    Map<String, Side> sideByPath = new HashMap<>();
    Map<String, Side> sideByEntry = new LinkedHashMap<>();
    for (Part part : parts) {
      if (!part.isEmpty()) {
        String path = draft + "!/" + part.entry;
        byPath.put(path, part);
        Side side = overrides.sides().get(part.source.argument());
        if (side != null) {
          sideByPath.put(path, side);
          sideByEntry.put(part.entry, side);
        }
      }
    }
    if (byPath.isEmpty()) {
      throw new InputException(
          input.sources().get(0).path(), "none of its lines would be left in the extract");
    }
    List<Finding> found;
    try (Sources written =
            Sources.resolve(List.copyOf(byPath.keySet()), InputStream.nullInputStream());
        Recording again =
            Recording.load(
                written,
                new Overrides(sideByPath, overrides.engine()),
                new MatchChoice.Unstated(),
                input.outcome().gate(),
                (events, lines) -> {})) {
      found = again.history().findings();
    }
    Map<List<?>, List<Finding>> originals =
        input.history().findings().stream()
            .collect(Collectors.groupingBy(finding -> identity(finding, finding.subject())));
    Set<Finding> surviving = new HashSet<>();
    List<Finding> added = new ArrayList<>();
    for (Finding finding : found) {
      String subject = names == null ? finding.subject() : names.restore(finding.subject());
      List<Finding> same =
          originals.getOrDefault(identity(finding, subject), List.of()).stream()
              .filter(original -> sharesEvidence(original, finding, byPath))
              .toList();
      same.stream()
          .filter(original -> original.confidence() == finding.confidence())
          .filter(original -> original.cause().equals(finding.cause()))
          .forEach(surviving::add);
      if (same.isEmpty() && finding.severity().atLeast(Severity.WARNING)) {
        added.add(finding);
      }
    }
    return new Extract(windows, parts, names != null, sideByEntry, surviving, added);
  }

  private static List<?> identity(Finding finding, String subject) {
    return Arrays.<@Nullable Object>asList(finding.rule(), subject, finding.key());
  }

  private static boolean sharesEvidence(Finding original, Finding again, Map<String, Part> parts) {
    for (Evidence step : again.evidence()) {
      Part part = parts.get(step.path());
      if (part != null
          && original.evidence().stream()
              .anyMatch(
                  was ->
                      was.path().equals(part.source.path())
                          && was.line() == part.origin(step.line()))) {
        return true;
      }
    }
    return false;
  }

  private List<Part> write(Map<Source, Cut> cuts) throws IOException {
    // Files are named first, so that each is named for its side.
    Map<Part, Cut> parts = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    cuts.forEach((source, cut) -> parts.put(new Part(source, entryName(source, taken)), cut));
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
      for (Map.Entry<Part, Cut> part : parts.entrySet()) {
        ZipEntry entry = new ZipEntry(part.getKey().entry);
        entry.setTimeLocal(NO_DATE);
        zip.putNextEntry(entry);
        part.getKey().write(part.getValue(), names, zip);
      }
    }
    return List.copyOf(parts.keySet());
  }

  /** A stream may take its name from its file, so files of one name go in separate folders. */
  private String entryName(Source source, Set<String> taken) {
    String name =
        names == null ? source.name() : names.process(kindOf(source.name()), source.name());
    boolean capture =
        input.outcome().inputs().stream()
            .anyMatch(
                tally -> tally.path().equals(source.path()) && tally.format().equals("capture"));
    String file = name + (capture ? ".jsonl" : ".log");
    String entry = file;
    for (int folder = 2; !taken.add(entry.toLowerCase(Locale.ROOT)); folder++) {
      entry = folder + "/" + file;
    }
    return entry;
  }

  private Pseudonyms.Kind kindOf(String file) {
    Set<Boolean> isClient =
        input.history().events().streams().stream()
            .filter(stream -> Source.nameOf(stream.path()).equals(file))
            .map(RecordedStream::isClient)
            .collect(Collectors.toSet());
    return isClient.size() == 2
        ? Pseudonyms.Kind.GAME
        : isClient.contains(true) ? Pseudonyms.Kind.CLIENT : Pseudonyms.Kind.SERVER;
  }
}
