package gastrace.rules.engine;

import java.util.Locale;

/** A mechanism behind a rule's symptom. Each rule lists its own as an enum. */
public interface Cause {
  String UNKNOWN = "unknown";

  /** The enum constant's name. Baselines hold its label, so it is never renamed. */
  String name();

  /** What to change in the game. */
  String fix();

  /** As reports write it: {@code KEY_LOST} is {@code key-lost}. */
  default String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
