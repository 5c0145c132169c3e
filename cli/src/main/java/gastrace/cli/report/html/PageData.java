package gastrace.cli.report.html;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import gastrace.cli.report.JsonStyle;
import gastrace.cli.report.Plain;
import gastrace.parsers.capture.JsonObject;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the JSON inside the page, whose shape data.js declares. */
final class PageData {
  private final Map<String, Integer> phrases = new LinkedHashMap<>();

  /** Text that recurs, as an index into the phrases. */
  int phrase(String text) {
    return phrases.computeIfAbsent(text, unused -> phrases.size());
  }

  /** To a tenth of a millisecond; null if there is none. */
  static @Nullable Double time(double seconds) {
    return Double.isFinite(seconds) ? Double.valueOf(Math.round(seconds * 1e4) / 1e4) : null;
  }

  /** Adds the phrases last, when all are known, and makes every text plain. */
  void write(JsonObject data, Writer out) throws IOException {
    JsonGenerator json =
        new JsonGeneratorDelegate(JsonStyle.PAGE.generator(out)) {
          @Override
          public void writeObject(@Nullable Object value) throws IOException {
            super.writeObject(value instanceof String text ? Plain.text(text) : value);
          }
        };
    JsonObject.write(json, data.and("phrases", phrases.keySet()));
    json.flush();
  }
}
