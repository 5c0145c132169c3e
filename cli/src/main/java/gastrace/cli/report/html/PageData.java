package gastrace.cli.report.html;

import com.fasterxml.jackson.core.JsonGenerator;
import gastrace.cli.report.JsonStyle;
import gastrace.cli.report.Plain;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the JSON inside the page, whose shape data.js declares. */
final class PageData {
  /** Writes one element of a list. */
  interface Element<T> {
    void write(T value) throws IOException;
  }

  private final JsonGenerator json;
  private final Map<String, Integer> phrases = new LinkedHashMap<>();

  PageData(Writer out) throws IOException {
    json = JsonStyle.PAGE.generator(out);
  }

  void open() throws IOException {
    json.writeStartObject();
  }

  void close() throws IOException {
    json.writeEndObject();
  }

  /** Adds the phrases, and closes the outermost object. */
  void finish() throws IOException {
    list("phrases", phrases.keySet(), this::text);
    close();
    json.flush();
  }

  <T> void list(String name, Iterable<T> values, Element<T> element) throws IOException {
    json.writeArrayFieldStart(name);
    for (T value : values) {
      element.write(value);
    }
    json.writeEndArray();
  }

  /** A list of objects, of which {@code fields} writes the inside. */
  <T> void objects(String name, Iterable<T> values, Element<T> fields) throws IOException {
    list(
        name,
        values,
        value -> {
          open();
          fields.write(value);
          close();
        });
  }

  /** Names the value that is written next. */
  PageData field(String name) throws IOException {
    json.writeFieldName(name);
    return this;
  }

  void text(@Nullable String text) throws IOException {
    json.writeString(text == null ? null : Plain.text(text));
  }

  /** Text that recurs, as an index into the phrases. */
  void phrase(String text) throws IOException {
    json.writeNumber(phrases.computeIfAbsent(text, unused -> phrases.size()));
  }

  void number(long number) throws IOException {
    json.writeNumber(number);
  }

  void flag(boolean flag) throws IOException {
    json.writeBoolean(flag);
  }

  /** To a tenth of a millisecond; null if there is none. */
  void time(double seconds) throws IOException {
    json.writeObject(
        Double.isFinite(seconds) ? Double.valueOf(Math.round(seconds * 1e4) / 1e4) : null);
  }

  /** One that is not finite becomes a string. */
  void value(@Nullable Float value) throws IOException {
    json.writeObject(value);
  }
}
