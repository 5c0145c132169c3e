package gastrace.rules.engine;

import gastrace.parsers.event.Labelled;

/** How firmly the evidence shows a finding. */
public enum Confidence implements Labelled {
  /** The symptom was observed, and each inference on the way had one candidate. */
  CONFIRMED,
  SUSPECTED
}
