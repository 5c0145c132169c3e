package gastrace.testdata.truth;

import gastrace.testdata.engine.Machine;
import gastrace.testdata.scenario.Symptom;

/** A symptom on one machine, before the others of its story are weighed against it. */
record Sighting(
    Symptom symptom,
    Machine machine,
    int key,
    int laterKey,
    int tick,
    String subject,
    boolean clear) {
  Sighting(Symptom symptom, Machine machine, int key, int tick, String subject, boolean clear) {
    this(symptom, machine, key, key, tick, subject, clear);
  }

  boolean isSameAs(Sighting other) {
    return symptom == other.symptom
        && machine == other.machine
        && key == other.key
        && subject.equals(other.subject);
  }
}
