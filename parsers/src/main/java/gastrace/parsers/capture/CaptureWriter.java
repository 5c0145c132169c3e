package gastrace.parsers.capture;

import com.fasterxml.jackson.core.JsonGenerator;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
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
    if (event.fact() instanceof Fact.Tick || event.fact() instanceof Fact.Incident) {
      return;
    }
    try {
      JsonObject.writeLine(json, CaptureFields.of(event));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    json.close();
  }
}
