package gastrace.rules.engine;

import gastrace.parsers.event.Labelled;

/** A mechanism behind a rule's symptom. Each rule lists its own as an enum. */
public interface Cause extends Labelled {
  String UNKNOWN = "unknown";

  /** The enum constant's name. Baselines hold its label, so it is never renamed. */
  @Override
  String name();

  /** What to change in the game. */
  String fix();
}
