package gastrace.cli.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.parsers.capture.CaptureDocument;
import gastrace.parsers.input.LineReader;
import gastrace.parsers.input.LineShape;
import gastrace.parsers.input.Source;
import gastrace.parsers.unreal.Category;
import gastrace.parsers.unreal.LinePrefix;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line of a log, or an object of a capture.
 *
 * @param prefix valid until the next line is read
 * @param json the capture's object, also where a log's line carries it
 * @param startsDocument whether it follows a byte order mark, where another file was appended
 */
record InputLine(
    int number, String text, LinePrefix prefix, @Nullable String json, boolean startsDocument) {
  private static final Pattern HEADER = Pattern.compile("\"ev\"\\s*:\\s*\"header\"");

  static void read(Source source, Consumer<InputLine> each) {
    LinePrefix prefix = new LinePrefix();
    boolean blankSoFar = true;
    try (LineReader reader = new LineReader(source.open(), source.path())) {
      while (reader.next()) {
        byte[] bytes = reader.bytes();
        if (blankSoFar && LineShape.opensDocument(bytes, reader.start(), reader.end())) {
          readDocument(source, each);
          return;
        }
        blankSoFar &= LineShape.isBlank(bytes, reader.start(), reader.end());
        prefix.parse(bytes, reader.start(), reader.end());
        String text = reader.text();
        String json = null;
        if (prefix.category() == Category.GAS_TRACE
            && LineShape.isEventLine(
                prefix.message(), prefix.messageStart(), prefix.messageEnd())) {
          json = prefix.messageText();
        } else if (prefix.category() == Category.NONE
            && LineShape.isEventLine(bytes, reader.start(), reader.end())) {
          json = text;
        }
        int number = Math.toIntExact(reader.number());
        each.accept(new InputLine(number, text, prefix, json, reader.startsDocument()));
      }
    }
  }

  private static void readDocument(Source source, Consumer<InputLine> each) {
    LinePrefix none = new LinePrefix();
    CaptureDocument.read(
        source,
        (bytes, number) -> {
          String json = new String(bytes, UTF_8);
          each.accept(new InputLine(Math.toIntExact(number), json, none, json, false));
        });
  }

  boolean isCaptureHeader() {
    return json != null && HEADER.matcher(json).find();
  }
}
