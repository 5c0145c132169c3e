package gastrace.testdata.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A component's attribute set, in the order of its blueprint on every machine. */
public final class Attributes {
  private final List<Attribute> all = new ArrayList<>();
  private final Map<String, Attribute> byName = new HashMap<>();

  Attributes(Component component) {
    for (AttributeDef def : component.actor.blueprint().attributes()) {
      Attribute attribute = new Attribute(component, def);
      all.add(attribute);
      byName.put(def.name(), attribute);
    }
  }

  public List<Attribute> all() {
    return all;
  }

  public Attribute get(AttributeDef def) {
    Attribute attribute = byName.get(def.name());
    if (attribute == null) {
      throw new IllegalArgumentException("the blueprint has no attribute " + def.name());
    }
    return attribute;
  }

  /** Writes the base value directly, as an attribute setter does. */
  public void addToBase(AttributeDef def, float amount) {
    Attribute attribute = get(def);
    attribute.setBase(attribute.base() + amount);
  }
}
