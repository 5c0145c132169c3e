package gastrace.parsers.capture;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import gastrace.parsers.event.TextPool;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads any capture line, and alone judges what is malformed. */
final class JacksonLine implements FieldReader {
  private static final Pattern QUOTED_NUMBER =
      Pattern.compile("NaN|-?Infinity|-?\\d++(\\.\\d++)?([eE][-+]?\\d++)?");

  private final JsonParser json;

  private JacksonLine(JsonParser json) {
    this.json = json;
  }

  static CaptureObject read(byte[] bytes, int from, int to) throws IOException {
    try (JsonParser json = CaptureJson.FACTORY.createParser(bytes, from, to - from)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw new MalformedEvent("not a JSON object");
      }
      CaptureObject object = new CaptureObject();
      object.read(new JacksonLine(json));
      if (json.nextToken() != null) {
        throw new MalformedEvent("more text follows the JSON object");
      }
      return object;
    }
  }

  @Override
  public @Nullable Field nextField() throws IOException {
    String name = json.nextFieldName();
    if (name == null) {
      return null;
    }
    json.nextToken();
    return Field.named(name);
  }

  @Override
  public boolean opensObject() {
    return json.currentToken() == JsonToken.START_OBJECT;
  }

  @Override
  public boolean opensList() {
    return json.currentToken() == JsonToken.START_ARRAY;
  }

  @Override
  public boolean nextItem() throws IOException {
    return json.nextToken() != JsonToken.END_ARRAY;
  }

  @Override
  public boolean isNull() {
    return json.currentToken() == JsonToken.VALUE_NULL;
  }

  @Override
  public boolean isFlag() {
    return json.currentToken().isBoolean();
  }

  @Override
  public String text(Field field) throws IOException {
    if (!json.currentToken().isScalarValue() || isFlag()) {
      throw MalformedEvent.wrongType(field, "a string");
    }
    return TextPool.shared(json.getText());
  }

  @Override
  public double number(Field field) throws IOException {
    if (json.currentToken().isNumeric()) {
      return json.getDoubleValue();
    }
    // Besides NaN and the infinities, some writers quote every number.
    String text = json.currentToken() == JsonToken.VALUE_STRING ? json.getText() : "";
    if (!QUOTED_NUMBER.matcher(text).matches()) {
      throw MalformedEvent.wrongType(field, "a number");
    }
    return Double.parseDouble(text);
  }

  @Override
  public long whole(Field field) throws IOException {
    if (json.currentToken() == JsonToken.VALUE_NUMBER_INT
        || (json.currentToken() == JsonToken.VALUE_NUMBER_FLOAT
            && json.getDoubleValue() == Math.rint(json.getDoubleValue()))) {
      return json.getLongValue();
    }
    try {
      return Long.parseLong(json.currentToken() == JsonToken.VALUE_STRING ? json.getText() : "");
    } catch (NumberFormatException e) {
      throw MalformedEvent.wrongType(field, "a whole number");
    }
  }

  /** A handle is only ever compared, so any string will do for one. */
  @Override
  public long handle() throws IOException {
    if (json.currentToken() != JsonToken.VALUE_STRING || json.getText().matches("-?\\d{1,18}")) {
      return whole(Field.HANDLE);
    }
    return json.getText().chars().asLongStream().reduce(1, (hash, c) -> hash * 1_000_003 + c)
        | 1L << 62;
  }

  @Override
  public boolean flag(Field field) throws IOException {
    if (!isFlag()) {
      throw MalformedEvent.wrongType(field, "true or false");
    }
    return json.getBooleanValue();
  }

  @Override
  public Map<String, String> members() throws IOException {
    if (!opensObject()) {
      return Map.of("value", CaptureJson.raw(json));
    }
    Map<String, String> members = new LinkedHashMap<>();
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      json.nextToken();
      members.put(name, CaptureJson.raw(json));
    }
    return members;
  }

  @Override
  public void skipValue() throws IOException {
    json.skipChildren();
  }

  @Override
  public void recover() throws IOException {
    while (json.getParsingContext().getNestingDepth() > 1) {
      json.nextToken();
    }
  }
}
