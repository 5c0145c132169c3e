package gastrace.parsers.unreal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import gastrace.parsers.input.Limits;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A log line that was printed as a JSON object.
 *
 * @param text the line as the text log would have it
 * @param time seconds since 1970, or NaN
 */
record JsonLogLine(String text, double time) {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(Limits.MAX_JSON_DEPTH).build())
          .build();

  /** ISO 8601, or the engine's own dotted form. */
  private static final Pattern DATE_TIME =
      Pattern.compile(
          "(\\d{4})[-.](\\d\\d)[-.](\\d\\d)[-T ](\\d\\d)[:.](\\d\\d)[:.](\\d\\d)"
              + "(?:[.:](\\d{1,9}))?(Z|[+-]\\d\\d:?\\d\\d)?");

  /** Null if this is anything else, such as an event of a capture. */
  static @Nullable JsonLogLine parse(byte[] bytes, int start, int end) {
    Map<String, String> fields = textFields(bytes, start, end);
    String message = fields.get("message");
    if (message != null && (fields.containsKey("level") || fields.containsKey("time"))) {
      return new JsonLogLine(withoutLineEnd(message), seconds(fields.get("time")));
    }
    message = fields.get("Message");
    if (message != null && fields.containsKey("Category")) {
      String verbosity = fields.getOrDefault("Verbosity", "Log");
      String label =
          fields.get("Category") + ": " + (verbosity.equals("Log") ? "" : verbosity + ": ");
      return new JsonLogLine(label + withoutLineEnd(message), seconds(fields.get("Time")));
    }
    // Docker's json-file driver, whose time is not the engine's.
    message = fields.get("log");
    return message == null ? null : new JsonLogLine(withoutLineEnd(message), Double.NaN);
  }

  private static Map<String, String> textFields(byte[] bytes, int start, int end) {
    Map<String, String> fields = new HashMap<>();
    // Decoding first replaces invalid bytes, which Jackson would refuse.
    String line = new String(bytes, start, end - start, StandardCharsets.UTF_8);
    try (JsonParser parser = JSON.createParser(line)) {
      parser.nextToken();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        if (name.equals("ev")) {
          return Map.of();
        } else if (parser.nextToken() == JsonToken.VALUE_STRING) {
          fields.put(name, parser.getText());
        }
        parser.skipChildren();
      }
      return fields;
    } catch (IOException e) {
      // A line that was cut short still counts if its message is whole.
      return fields;
    }
  }

  private static String withoutLineEnd(String text) {
    int end = text.length();
    while (end > 0 && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
      end--;
    }
    return text.substring(0, end);
  }

  private static double seconds(@Nullable String text) {
    Matcher parts = DATE_TIME.matcher(text == null ? "" : text);
    if (!parts.matches()) {
      return Double.NaN;
    }
    try {
      long whole =
          LocalDateTime.of(
                  Integer.parseInt(parts.group(1)),
                  Integer.parseInt(parts.group(2)),
                  Integer.parseInt(parts.group(3)),
                  Integer.parseInt(parts.group(4)),
                  Integer.parseInt(parts.group(5)),
                  Integer.parseInt(parts.group(6)))
              .toEpochSecond(
                  parts.group(8) == null ? ZoneOffset.UTC : ZoneOffset.of(parts.group(8)));
      return parts.group(7) == null ? whole : whole + Double.parseDouble("0." + parts.group(7));
    } catch (DateTimeException e) {
      return Double.NaN;
    }
  }
}
