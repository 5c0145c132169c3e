package gastrace.cli.accuracy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A JSON value: an object's fields, an array's items, or a scalar's text. */
public record Json(Map<String, Json> fields, List<Json> items, String text) {
  public static Json parse(String json) throws IOException {
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      parser.nextToken();
      return read(parser);
    }
  }

  private static Json read(JsonParser parser) throws IOException {
    Map<String, Json> fields = new LinkedHashMap<>();
    List<Json> items = new ArrayList<>();
    if (parser.currentToken().isScalarValue()) {
      return new Json(fields, items, parser.getText());
    }
    for (JsonToken next = parser.nextToken(); !next.isStructEnd(); next = parser.nextToken()) {
      if (next == JsonToken.FIELD_NAME) {
        String name = parser.getText();
        parser.nextToken();
        fields.put(name, read(parser));
      } else {
        items.add(read(parser));
      }
    }
    return new Json(fields, items, "");
  }

  boolean has(String field) {
    return fields.containsKey(field);
  }

  public Json get(String field) {
    return Objects.requireNonNull(fields.get(field), field);
  }

  public String text(String field) {
    return get(field).text;
  }

  int number(String field) {
    return Integer.parseInt(text(field));
  }

  boolean isTrue(String field) {
    return has(field) && text(field).equals("true");
  }

  /** The items of an array, or none if the field is absent. */
  List<Json> items(String field) {
    return has(field) ? get(field).items : List.of();
  }

  List<String> texts(String field) {
    return items(field).stream().map(Json::text).toList();
  }

  @Override
  public String toString() {
    return !fields.isEmpty() ? fields.toString() : !items.isEmpty() ? items.toString() : text;
  }
}
