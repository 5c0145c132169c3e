package gastrace.parsers.capture;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says which process each line of a capture file belongs to. */
public final class CaptureRoutes {
  private final Map<String, String> processOfStream = new HashMap<>();
  private final Map<String, Integer> sessionOfStream = new HashMap<>();
  private final JsonValues values = new JsonValues();
  private String headerStream = "";
  private @Nullable String latest;

  /** An opaque name for the line's process. An unreadable line stays with the line before it. */
  public @Nullable String route(byte[] bytes, int start, int end) {
    try {
      CaptureObject object = CaptureObject.parse(bytes, start, end, values);
      return object.ev == null ? latest : route(object);
    } catch (IOException | MalformedEvent e) {
      return latest;
    }
  }

  String route(CaptureObject object) {
    String stream = streamOf(object);
    if (object.isHeader()) {
      if (object.session != null) {
        sessionOfStream.put(stream, object.session);
      }
      // The two sides that came from one log stay together, in their order.
      processOfStream.put(
          stream,
          object.process != null
              ? "log " + object.process
              : sessionOfStream.getOrDefault(stream, 1) + " " + stream);
    }
    String process = processOfStream.computeIfAbsent(stream, name -> "1 " + name);
    latest = process;
    return process;
  }

  /**
   * The line's stream: its own, else the latest header's, else its side; empty if none is known.
   */
  String streamOf(CaptureObject object) {
    String stream = object.stream;
    if (stream == null) {
      stream =
          object.side != null && (object.isHeader() || headerStream.isEmpty())
              ? "/" + object.side
              : headerStream;
    }
    if (object.isHeader()) {
      headerStream = stream;
    }
    return stream;
  }
}
