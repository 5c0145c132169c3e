package gastrace.cli.command;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import gastrace.parsers.event.Labelled;
import gastrace.parsers.input.InputException;
import gastrace.rules.engine.Severity;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A value in a small JSON file of the user's, which knows its line so that errors can name it. */
final class JsonFile {
  private static final int MAX_BYTES = 32 << 20;
  private static final int MAX_DEPTH = 16;

  private final String path;
  private final int line;
  private final JsonToken kind;
  private final String text;
  private final Map<String, JsonFile> fields = new LinkedHashMap<>();
  private final List<JsonFile> items = new ArrayList<>();

  /** What to call it in a message. */
  private final String name;

  private JsonFile(String path, String name, JsonParser parser, int depth) throws IOException {
    this.path = path;
    this.name = name;
    line = parser.currentTokenLocation().getLineNr();
    kind = parser.currentToken();
    text = parser.getText();
    if (depth > MAX_DEPTH) {
      throw error("nested deeper than the limit of " + MAX_DEPTH);
    }
    while (kind == JsonToken.START_ARRAY && parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(new JsonFile(path, "an item of " + name, parser, depth + 1));
    }
    while (kind == JsonToken.START_OBJECT && parser.nextToken() != JsonToken.END_OBJECT) {
      String field = parser.currentName();
      parser.nextToken();
      JsonFile value = new JsonFile(path, '"' + field + '"', parser, depth + 1);
      if (fields.put(field, value) != null) {
        throw value.error(value.name + " is given twice");
      }
    }
  }

  /** Allows comments, trailing commas and the encodings that Windows editors write. */
  static JsonFile read(Path file) {
    String path = file.toString();
    JsonFactory factory =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new InputException(path, "larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
      }
      try (JsonParser parser = factory.createParser(bytes)) {
        if (parser.nextToken() == null) {
          throw new InputException(path, "the file is empty");
        }
        JsonFile root = new JsonFile(path, "the file", parser, 0);
        if (parser.nextToken() != null) {
          throw new InputException(
              path, parser.currentTokenLocation().getLineNr(), "more follows the JSON value");
        }
        return root;
      }
    } catch (JsonProcessingException e) {
      String problem =
          "not valid JSON: "
              + e.getOriginalMessage()
                  .replaceFirst(" \\((?:start marker|for \\w+ starting) at .*", "");
      throw e.getLocation() == null
          ? new InputException(path, problem, e)
          : new InputException(path, e.getLocation().getLineNr(), problem);
    } catch (IOException e) {
      throw InputException.unreadable(path, e);
    }
  }

  InputException error(String problem) {
    return new InputException(path, line, problem);
  }

  /** Gives {@code typed} if it is known, and otherwise fails with the nearest that is. */
  String known(String what, String typed, Collection<String> known) {
    if (!known.contains(typed)) {
      throw error(String.valueOf(UsageException.unknown(what, typed, known).getMessage()));
    }
    return typed;
  }

  /** The same for this value's own text. */
  String known(String what, Collection<String> known) {
    return known(what, text(), known);
  }

  Map<String, JsonFile> fields() {
    expect(kind == JsonToken.START_OBJECT, "an object, in { }");
    return fields;
  }

  /** Checks that this is an object with no other fields. */
  JsonFile only(List<String> allowed) {
    fields().forEach((field, value) -> value.known("field", field, allowed));
    return this;
  }

  Optional<JsonFile> optional(String field) {
    return Optional.ofNullable(fields().get(field));
  }

  JsonFile required(String field) {
    return optional(field).orElseThrow(() -> error(name + " needs \"" + field + '"'));
  }

  List<JsonFile> items() {
    expect(kind == JsonToken.START_ARRAY, "a list, in [ ]");
    return items;
  }

  /** Those of a field that may be left out. */
  List<JsonFile> items(String field) {
    return optional(field).map(JsonFile::items).orElse(List.of());
  }

  /** The items of a list, or else this value alone. */
  List<JsonFile> oneOrMany() {
    return kind == JsonToken.START_ARRAY ? items : List.of(this);
  }

  /** As {@code FILE:LINE}. */
  String place() {
    return path + ":" + line;
  }

  String text() {
    expect(kind == JsonToken.VALUE_STRING, "text, in quotes");
    return text;
  }

  String filledText() {
    expect(!text().isBlank(), "more than blank");
    return text;
  }

  Severity severity() {
    List<String> labels = Labelled.labels(Severity.values());
    return Severity.valueOf(known("severity", labels).toUpperCase(Locale.ROOT));
  }

  /** Text, or a whole number that serves as a name. */
  String label() {
    return kind == JsonToken.VALUE_NUMBER_INT ? text : filledText();
  }

  boolean flag() {
    expect(kind.isBoolean(), "true or false, without quotes");
    return kind == JsonToken.VALUE_TRUE;
  }

  LocalDate date() {
    try {
      return LocalDate.parse(text);
    } catch (DateTimeParseException e) {
      throw error(name + " must be a date as year-month-day, such as \"2027-03-31\"");
    }
  }

  /** From 0 to {@code max}. */
  double number(long max) {
    return number(0, max, "a number from 0 to " + max);
  }

  double number(String field, long max, double otherwise) {
    return optional(field).map(value -> value.number(max)).orElse(otherwise);
  }

  double seconds(long max) {
    return number(0, max, "in seconds, from 0 to " + max + "; 250 ms is 0.25");
  }

  double percentile() {
    return number(1, 100, "a number from 1 to 100, such as 95");
  }

  private double number(long min, long max, String what) {
    double value = kind.isNumeric() ? Double.parseDouble(text) : Double.NaN;
    expect(value >= min && value <= max, what);
    return value;
  }

  long count() {
    double value = kind == JsonToken.VALUE_NUMBER_INT ? Double.parseDouble(text) : Double.NaN;
    expect(value >= 0, "a whole number, 0 or more");
    return (long) value;
  }

  private void expect(boolean holds, String what) {
    if (!holds) {
      throw error(name + " must be " + what);
    }
  }
}
