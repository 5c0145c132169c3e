package gastrace.parsers.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import gastrace.parsers.input.InputException;
import gastrace.parsers.input.Source;
import gastrace.parsers.input.Utf8Stream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;

/**
 * Reads a capture that is one JSON array, or pretty-printed objects, as if it had one object a
 * line.
 */
public final class CaptureDocument {
  /** Takes one object, with the line on which it starts. */
  @FunctionalInterface
  public interface ObjectSink {
    void accept(byte[] json, long line);
  }

  private CaptureDocument() {}

  /**
   * A syntax error leaves no way to find the next object, so it is fatal. A file that is merely cut
   * short keeps its whole objects, and the stump is passed on to be counted as malformed.
   */
  public static void read(Source source, ObjectSink sink) {
    long line = 1;
    try (JsonParser json = CaptureJson.FACTORY.createParser(withoutBom(source))) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        line = json.currentTokenLocation().getLineNr();
        if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
          sink.accept(CaptureJson.raw(json).getBytes(UTF_8), line);
        }
      }
    } catch (JsonProcessingException e) {
      if (!CaptureJson.cause(e).startsWith("Unexpected end-of-input")) {
        throw new InputException(
            source.path(),
            e.getLocation() == null ? line : e.getLocation().getLineNr(),
            "not valid JSON: " + CaptureJson.cause(e));
      }
      sink.accept(new byte[] {'{'}, line);
    } catch (IOException e) {
      throw new InputException(source.path(), line, "cannot be read: " + e.getMessage());
    }
  }

  /** Each of several concatenated documents may start with a byte order mark. */
  private static Reader withoutBom(Source source) {
    return new FilterReader(new InputStreamReader(Utf8Stream.of(source.open()), UTF_8)) {
      @Override
      public int read(char[] text, int offset, int length) throws IOException {
        int count = super.read(text, offset, length);
        for (int i = offset; i < offset + count; i++) {
          text[i] = text[i] == '\uFEFF' ? ' ' : text[i];
        }
        return count;
      }
    };
  }
}
