package gastrace.rules.engine;

import gastrace.parsers.event.Labelled;

/** From the least serious to the most. */
public enum Severity implements Labelled {
  NOTE,
  WARNING,
  ERROR;

  public boolean atLeast(Severity other) {
    return compareTo(other) >= 0;
  }
}
