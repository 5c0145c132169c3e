package gastrace.parsers.capture;

import com.fasterxml.jackson.core.JsonGenerator;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Collection;
import java.util.Map;
import java.util.function.Consumer;

/** Writes events as a version 1 capture, one object a line, each naming its stream. */
public final class CaptureWriter implements Consumer<Event>, Closeable {
  private final JsonGenerator json;

  /** The writer is flushed, not closed, by {@link #close}. */
  public CaptureWriter(Writer out) throws IOException {
    json = CaptureJson.FACTORY.createGenerator(out).setRootValueSeparator(null);
  }

  @Override
  public void accept(Event event) {
    if (event.fact() instanceof Fact.Tick) {
      return;
    }
    try {
      json.writeStartObject();
      for (Map.Entry<String, Object> field : CaptureFields.of(event).entrySet()) {
        json.writeFieldName(field.getKey());
        write(field.getValue());
      }
      json.writeEndObject();
      json.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void write(Object value) throws IOException {
    if (value instanceof CaptureFields.RawJson raw) {
      json.writeRawValue(raw.text());
    } else if (value instanceof Map<?, ?> members) {
      json.writeStartObject();
      for (Map.Entry<?, ?> member : members.entrySet()) {
        json.writeFieldName(String.valueOf(member.getKey()));
        write(member.getValue());
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(item);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }

  @Override
  public void close() throws IOException {
    json.close();
  }
}
