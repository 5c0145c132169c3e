package gastrace.rules.engine;

import java.util.Locale;

/** How firmly the evidence shows a finding. */
public enum Confidence {
  /** The symptom was observed, and each inference on the way had one candidate. */
  CONFIRMED,
  SUSPECTED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
