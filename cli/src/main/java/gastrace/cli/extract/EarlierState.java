package gastrace.cli.extract;

import gastrace.cli.history.Entry;
import gastrace.cli.history.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The lines of a captured stream that still hold at some moment: actors, values, tags, effects. */
final class EarlierState {
  private final List<Entry> actors = new ArrayList<>();
  private final Map<List<@Nullable Object>, List<Entry>> standing = new HashMap<>();

  /** Takes the stream's events in order. */
  void add(Entry event) {
    Object actor = event.get(Field.ACTOR);
    Object handle = event.get(Field.HANDLE);
    switch (String.valueOf(event.text(Field.EV))) {
      case "actor", "actor.gone" -> actors.add(event);
      case "attribute" -> replace(lines("attribute", actor, event.get(Field.ATTRIBUTE)), event);
      case "tag" -> replace(lines("tag", actor, event.get(Field.TAG)), event);
      case "effect.applied" -> {
        // Without the rest of its key's story, a prediction would look left over.
        if (handle != null && !event.has(Field.ORIGIN, "predicted")) {
          replace(lines("effect", null, handle), event);
        }
      }
      case "effect.changed" -> {
        List<Entry> effect = lines("effect", null, handle);
        if (!effect.isEmpty()) {
          effect.add(event);
        }
      }
      case "effect.removed" -> standing.remove(Arrays.asList("effect", null, handle));
      default -> {}
    }
  }

  List<Entry> actors() {
    return actors;
  }

  /** Attributes, tags and active effects. */
  List<Entry> values() {
    return standing.values().stream().flatMap(List::stream).toList();
  }

  private List<Entry> lines(String kind, @Nullable Object actor, @Nullable Object name) {
    return standing.computeIfAbsent(Arrays.asList(kind, actor, name), unused -> new ArrayList<>(1));
  }

  private static void replace(List<Entry> lines, Entry latest) {
    lines.clear();
    lines.add(latest);
  }
}
