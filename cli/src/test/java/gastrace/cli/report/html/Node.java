package gastrace.cli.report.html;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A JSON value from the page's data. */
record Node(Object value) {
  static Node parse(String text) throws IOException {
    try (JsonParser parser = new JsonFactory().createParser(text)) {
      parser.nextToken();
      return read(parser);
    }
  }

  private static Node read(JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      Map<String, Node> fields = new LinkedHashMap<>();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        fields.put(name, read(parser));
      }
      return new Node(fields);
    } else if (parser.currentToken() == JsonToken.START_ARRAY) {
      List<Node> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(parser));
      }
      return new Node(items);
    }
    return new Node(parser.getText());
  }

  Node get(String name) {
    return (Node) requireNonNull(((Map<?, ?>) value).get(name), name);
  }

  String text(String name) {
    return (String) get(name).value;
  }

  int integer(String name) {
    return Integer.parseInt(text(name));
  }

  double number(String name) {
    return Double.parseDouble(text(name));
  }

  List<Node> list(String name) {
    return ((List<?>) get(name).value).stream().map(Node.class::cast).toList();
  }

  List<String> texts(String name) {
    return list(name).stream().map(item -> (String) item.value).toList();
  }

  /** The one item of a list whose field has this text. */
  Node only(String list, String field, String text) {
    List<Node> found = list(list).stream().filter(item -> item.text(field).equals(text)).toList();
    assertThat(found).as("%s with %s %s", list, field, text).hasSize(1);
    return found.get(0);
  }
}
