package gastrace.testdata.output;

import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Spells one JSON object at a time. The game's names need no escaping. */
final class CaptureLine {
  private final TextFile file;
  private final Machine machine;
  private final List<String> inferred = new ArrayList<>();

  CaptureLine(TextFile file, Machine machine) {
    this.file = file;
    this.machine = machine;
  }

  CaptureLine beginHeader() {
    file.put("{\"ev\":\"header\"");
    return this;
  }

  CaptureLine begin(String event) {
    file.put("{\"t\":").fixed(machine.clock(), 4);
    return number("frame", machine.frame()).text("ev", event);
  }

  /** Marks a field of this event as deduced. */
  CaptureLine inferring(String name) {
    inferred.add(name);
    return this;
  }

  void end() {
    textsIfAny("inferred", inferred);
    inferred.clear();
    file.put("}\n");
  }

  CaptureLine text(String name, @Nullable String value) {
    if (value == null) {
      return json(name, "null");
    }
    field(name).put("\"").put(value).put("\"");
    return this;
  }

  CaptureLine choice(String name, Enum<?> value) {
    return text(name, value.name().toLowerCase(Locale.ROOT));
  }

  CaptureLine number(String name, long value) {
    field(name).put(value);
    return this;
  }

  CaptureLine decimal(String name, float value) {
    int whole = (int) value;
    return json(name, whole == value ? whole + ".0" : Float.toString(value));
  }

  CaptureLine flag(String name, boolean value) {
    return json(name, Boolean.toString(value));
  }

  CaptureLine json(String name, String value) {
    field(name).put(value);
    return this;
  }

  CaptureLine texts(String name, Collection<String> values) {
    return json(name, values.isEmpty() ? "[]" : "[\"" + String.join("\",\"", values) + "\"]");
  }

  CaptureLine textsIfAny(String name, Collection<String> values) {
    return values.isEmpty() ? this : texts(name, values);
  }

  CaptureLine modifiers(List<Modifier> modifiers) {
    for (int i = 0; i < modifiers.size(); i++) {
      Modifier modifier = modifiers.get(i);
      file.put(i == 0 ? ",\"mods\":[" : ",")
          .put("{\"attribute\":\"")
          .put(modifier.attribute().name())
          .put("\"");
      text("op", modifier.op().nameIn(machine.world.version))
          .decimal("magnitude", modifier.magnitude());
      file.put(i == modifiers.size() - 1 ? "}]" : "}");
    }
    return this;
  }

  private TextFile field(String name) {
    return file.put(",\"").put(name).put("\":");
  }
}
