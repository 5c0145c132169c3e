package gastrace.cli.history;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.capture.CaptureFields;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.Step;
import gastrace.rules.engine.Words;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An event's fields as values that each fit in one cell. */
final class Flat {
  static final String SEPARATOR = ", ";

  private Flat() {}

  static Map<Field, Object> fields(Step step) {
    Map<Field, Object> flat = new EnumMap<>(Field.class);
    CaptureFields.each(step.event(), (label, value) -> put(flat, Field.labelled(label), value));
    flat.put(Field.LINE, step.event().line());
    ActiveEffect effect = step.effect();
    if (effect != null) {
      flat.put(Field.EFFECT, effect.name());
      if (!(step.fact() instanceof Fact.Attribute) && effect.fact().origin() != Origin.UNKNOWN) {
        flat.put(Field.ORIGIN, effect.fact().origin().label());
      }
    }
    return flat;
  }

  private static void put(Map<Field, Object> flat, @Nullable Field field, Object value) {
    if (field != null && !(value instanceof CaptureFields.RawJson)) {
      flat.put(
          field, value instanceof Number || value instanceof Boolean ? value : text(value, field));
    }
  }

  private static String text(Object value, Field field) {
    if (value instanceof String text) {
      return text;
    } else if (value instanceof Collection<?> items) {
      StringJoiner all = new StringJoiner(SEPARATOR);
      items.forEach(item -> all.add(text(item, field)));
      return all.toString();
    } else if (value instanceof Map<?, ?> parts) {
      StringJoiner all = new StringJoiner(" ");
      parts.forEach(
          (name, part) -> {
            boolean plain =
                field == Field.MODS && (part instanceof String || part instanceof Float);
            all.add((plain ? "" : name + "=") + text(part, field));
          });
      return all.toString();
    }
    return value instanceof Float number ? Words.value(number) : value.toString();
  }
}
