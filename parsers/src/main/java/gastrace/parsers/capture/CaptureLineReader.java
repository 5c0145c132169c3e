package gastrace.parsers.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;

/** Reads one capture line, by the quickest reader that can. */
final class CaptureLineReader {
  final CompactLine compact = new CompactLine();

  /** The result is valid until the next call. */
  CaptureObject read(byte[] bytes, int start, int end) throws IOException {
    CaptureObject usual = compact.read(bytes, start, end);
    return usual != null ? usual : readUnusual(bytes, start, end);
  }

  private static CaptureObject readUnusual(byte[] bytes, int start, int end) throws IOException {
    try {
      return JacksonLine.read(bytes, start, end);
    } catch (JsonProcessingException e) {
      // Invalid UTF-8 inside a name should cost one character, not the event.
      byte[] repaired = new String(bytes, start, end - start, UTF_8).getBytes(UTF_8);
      return JacksonLine.read(repaired, 0, repaired.length);
    }
  }
}
