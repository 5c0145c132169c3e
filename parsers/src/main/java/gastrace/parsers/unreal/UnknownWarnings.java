package gastrace.parsers.unreal;

import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Mention;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Names the warnings of one input that no wording fits, by their shape. */
final class UnknownWarnings {
  /** Each shape is a group in the report, and memory must not grow with the input. */
  private static final int MAX_SHAPES = 200;

  private final Set<String> shapes = new HashSet<>();

  Fact.EngineWarning of(String message) {
    String text = message.substring(0, Math.min(message.length(), MessageReader.MAX_TEXT)).strip();
    String shape = WarningText.shape(text);
    if (shapes.size() < MAX_SHAPES && !shape.isEmpty()) {
      shapes.add(shape);
    }
    List<Mention> names = new ArrayList<>();
    WarningText.findNames(text, names);
    return new Fact.EngineWarning(
        null, shapes.contains(shape) ? shape : "other warnings", text, names);
  }
}
