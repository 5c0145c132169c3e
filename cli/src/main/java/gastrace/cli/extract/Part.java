package gastrace.cli.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.parsers.capture.CaptureRedactor;
import gastrace.parsers.input.Source;
import gastrace.parsers.redact.Pseudonyms;
import gastrace.parsers.unreal.Category;
import gastrace.parsers.unreal.LogRedactor;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is written of one input, as one entry of the zip file. */
public final class Part {
  final Source source;
  final String entry;

  /** For each line written, its number in the input. */
  private final List<Integer> origins = new ArrayList<>();

  long linesRead;
  long linesKept;

  /** Of the lines in the cut, those that redaction left out. */
  long notUnderstood;

  long otherCategories;
  long droppedFields;
  boolean hasEarlierValues;
  private boolean markPending;

  Part(Source source, String entry) {
    this.source = source;
    this.entry = entry;
  }

  /** Without {@code names}, the lines are copied as they are. */
  void write(Cut cut, @Nullable Pseudonyms names, OutputStream out) {
    hasEarlierValues = cut.hasEarlierValues;
    LogRedactor log = names == null ? null : new LogRedactor(names);
    CaptureRedactor capture = names == null ? null : new CaptureRedactor(names);
    InputLine.read(
        source,
        line -> {
          linesRead++;
          markPending |= line.startsDocument() && !origins.isEmpty();
          if (!cut.keeps(line)) {
            return;
          } else if (log == null || capture == null) {
            linesKept++;
            emit(line, line.text(), out);
          } else {
            redact(line, log, capture).forEach(text -> emit(line, text, out));
          }
        });
    droppedFields = capture == null ? 0 : capture.droppedFields();
  }

  private List<String> redact(InputLine line, LogRedactor log, CaptureRedactor capture) {
    String json = line.json();
    List<String> anew =
        json == null ? log.redact(line.prefix()) : placed(capture.redact(json), line, log);
    if (!anew.isEmpty()) {
      linesKept++;
      return anew;
    }
    Category category = line.prefix().category();
    if (json != null || category.isAbilitySystem() || category == Category.NONE) {
      notUnderstood += line.text().isBlank() ? 0 : 1;
    } else {
      otherCategories++;
    }
    return json == null ? log.standIn(line.prefix()) : placed(capture.standIn(json), line, log);
  }

  private static List<String> placed(@Nullable String json, InputLine line, LogRedactor log) {
    boolean embedded = line.prefix().category() == Category.GAS_TRACE;
    return Stream.ofNullable(json)
        .map(object -> embedded ? log.embedding(line.prefix(), object) : object)
        .toList();
  }

  private void emit(InputLine line, String text, OutputStream out) {
    try {
      out.write(((markPending ? "\uFEFF" : "") + text + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    markPending = false;
    origins.add(line.number());
  }

  boolean isEmpty() {
    return origins.isEmpty();
  }

  /** The input's line for one of this entry's; 0 if there is no such line. */
  long origin(long line) {
    return line >= 1 && line <= origins.size() ? origins.get((int) line - 1) : 0;
  }
}
