package gastrace.parsers.capture;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.ModOp;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.TextPool;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the value at a parser's current token as one of the capture's types. */
final class JsonValues {
  private static final int MAX_CHANNEL = 9;
  private static final Pattern QUOTED_NUMBER =
      Pattern.compile("NaN|-?Infinity|-?\\d++(\\.\\d++)?([eE][-+]?\\d++)?");

  /** A string, or a number used as an id. */
  String text(JsonParser json, String field) throws IOException {
    if (!json.currentToken().isScalarValue() || json.currentToken().isBoolean()) {
      throw wrongType(field, "a string");
    }
    return TextPool.shared(json.getText());
  }

  static double number(JsonParser json, String field) throws IOException {
    if (json.currentToken().isNumeric()) {
      return json.getDoubleValue();
    }
    // Besides NaN and the infinities, some writers quote every number.
    String text = json.currentToken() == JsonToken.VALUE_STRING ? json.getText() : "";
    if (!QUOTED_NUMBER.matcher(text).matches()) {
      throw wrongType(field, "a number");
    }
    return Double.parseDouble(text);
  }

  static long whole(JsonParser json, String field) throws IOException {
    if (json.currentToken() == JsonToken.VALUE_NUMBER_INT) {
      return json.getLongValue();
    }
    if (json.currentToken() == JsonToken.VALUE_NUMBER_FLOAT
        && json.getDoubleValue() == Math.rint(json.getDoubleValue())) {
      return json.getLongValue();
    }
    if (json.currentToken() == JsonToken.VALUE_STRING) {
      try {
        return Long.parseLong(json.getText());
      } catch (NumberFormatException e) {
        throw wrongType(field, "a whole number");
      }
    }
    throw wrongType(field, "a whole number");
  }

  static int whole(JsonParser json, String field, int least, int most) throws IOException {
    long value = whole(json, field);
    if (value < least || value > most) {
      throw new MalformedEvent(
          "\"" + field + "\" is " + value + ", outside " + least + " to " + most);
    }
    return (int) value;
  }

  /** A handle is only ever compared, so any string will do for one. */
  static long handle(JsonParser json, String field) throws IOException {
    if (json.currentToken() != JsonToken.VALUE_STRING || json.getText().matches("-?\\d{1,18}")) {
      return whole(json, field);
    }
    return json.getText().chars().asLongStream().reduce(1, (hash, c) -> hash * 1_000_003 + c)
        | 1L << 62;
  }

  static boolean flag(JsonParser json, String field) throws IOException {
    if (!json.currentToken().isBoolean()) {
      throw wrongType(field, "true or false");
    }
    return json.getBooleanValue();
  }

  /** A list of strings; a lone string is a list of one. */
  List<String> texts(JsonParser json, String field) throws IOException {
    if (json.currentToken() != JsonToken.START_ARRAY) {
      return List.of(text(json, field));
    }
    List<String> values = new ArrayList<>(2);
    while (json.nextToken() != JsonToken.END_ARRAY) {
      values.add(text(json, field));
    }
    return values;
  }

  List<Modifier> modifiers(JsonParser json) throws IOException {
    if (json.currentToken() != JsonToken.START_ARRAY) {
      throw wrongType("mods", "a list of objects");
    }
    List<Modifier> mods = new ArrayList<>(2);
    while (json.nextToken() != JsonToken.END_ARRAY) {
      mods.add(modifier(json));
    }
    return mods;
  }

  /** The attribute is left empty if absent, as it may be in a snapshot. */
  private Modifier modifier(JsonParser json) throws IOException {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      throw wrongType("mods", "a list of objects");
    }
    String attribute = "";
    String op = null;
    Float magnitude = null;
    int channel = 0;
    boolean qualifies = true;
    long handle = Fact.NO_HANDLE;
    boolean predicted = false;
    for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
      if (json.nextToken() == JsonToken.VALUE_NULL) {
        continue;
      }
      switch (field) {
        case "attribute" -> attribute = text(json, field);
        case "op" -> op = text(json, field);
        case "magnitude" -> magnitude = (float) number(json, field);
        case "channel" -> channel = whole(json, field, 0, MAX_CHANNEL);
        case "qualifies" -> qualifies = flag(json, field);
        case "handle" -> handle = handle(json, field);
        case "predicted" -> predicted = flag(json, field);
        default -> json.skipChildren();
      }
    }
    if (op == null || magnitude == null) {
      throw new MalformedEvent("a modifier needs \"op\" and \"magnitude\"");
    }
    ModOp known = ModOp.named(op);
    if (known == null) {
      throw new MalformedEvent("unknown modifier operation \"" + op + "\"");
    }
    return new Modifier(attribute, known, magnitude, channel, qualifies, handle, predicted);
  }

  /** An object's members, each as JSON text. Any other value is one member named "value". */
  static Map<String, String> members(JsonParser json) throws IOException {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      return Map.of("value", raw(json));
    }
    Map<String, String> members = new LinkedHashMap<>();
    for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
      json.nextToken();
      members.put(field, raw(json));
    }
    return members;
  }

  static String raw(JsonParser json) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = CaptureJson.FACTORY.createGenerator(text)) {
      copy.copyCurrentStructure(json);
    }
    return text.toString();
  }

  private static MalformedEvent wrongType(String field, String wanted) {
    return new MalformedEvent("\"" + field + "\" must be " + wanted);
  }
}
