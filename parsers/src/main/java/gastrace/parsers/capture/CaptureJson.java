package gastrace.parsers.capture;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import gastrace.parsers.input.Limits;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;

/** The JSON dialect of captures. */
public final class CaptureJson {
  public static final int VERSION = 1;

  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(Limits.MAX_JSON_DEPTH).build())
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .build();

  private CaptureJson() {}

  /** The value at the parser's current token, as compact JSON. */
  static String raw(JsonParser json) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = FACTORY.createGenerator(text)) {
      copy.copyCurrentStructure(json);
    }
    return text.toString();
  }

  /** Jackson's message, without the parts that speak of its own settings. */
  static String cause(JsonProcessingException e) {
    String message = String.valueOf(e.getOriginalMessage());
    for (String tail :
        List.of(
            " (start marker",
            " (for ",
            ": enable `",
            ", from `",
            " (not recognized as",
            " (JSON String")) {
      int at = message.indexOf(tail);
      message = at < 0 ? message : message.substring(0, at);
    }
    return message.length() > 160 ? message.substring(0, 160) + "..." : message;
  }
}
