package gastrace.parsers.capture;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fields for Jackson to write, in order. A value is a scalar, an object, a map, a collection, or a
 * stream, whose items are made only as they are written.
 */
public final class JsonObject {
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  public static JsonObject of(String name, @Nullable Object value) {
    return new JsonObject().and(name, value);
  }

  public JsonObject and(String name, @Nullable Object value) {
    fields.put(name, value);
    return this;
  }

  public JsonObject andIf(boolean wanted, String name, @Nullable Object value) {
    return wanted ? and(name, value) : this;
  }

  /** Writes a value and a line end. */
  public static void writeLine(JsonGenerator json, Object value) throws IOException {
    write(json, value);
    json.writeRaw('\n');
  }

  public static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value instanceof CaptureFields.RawJson raw) {
      json.writeRawValue(raw.text());
    } else if (value instanceof JsonObject object) {
      write(json, object.fields);
    } else if (value instanceof Map<?, ?> members) {
      json.writeStartObject();
      for (Map.Entry<?, ?> member : members.entrySet()) {
        json.writeFieldName(String.valueOf(member.getKey()));
        write(json, member.getValue());
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      write(json, items.stream());
    } else if (value instanceof Stream<?> items) {
      json.writeStartArray();
      for (Iterator<?> each = items.iterator(); each.hasNext(); ) {
        write(json, each.next());
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }
}
