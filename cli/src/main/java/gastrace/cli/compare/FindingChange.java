package gastrace.cli.compare;

import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Words;

/**
 * What became of one finding.
 *
 * @param example its worst occurrence in AFTER, or else in BEFORE
 * @param note what the counts alone do not say; may be empty
 */
record FindingChange(
    Finding example, Rate before, Rate after, Change change, boolean tooFew, String note) {

  /** error[double-played-cue] GameplayCue.Slam in GA_Slam (key-lost). */
  String title() {
    return example.severity().label()
        + "["
        + example.rule()
        + "] "
        + example.subject()
        + (example.subject().equals(example.ability())
            ? ""
            : Words.after(" in ", example.ability()))
        + " ("
        + example.cause()
        + ")";
  }

  /** 12 of 12 activations before, 0 of 31 after. */
  String counts() {
    return before.count()
        + of(before)
        + Words.count(before.chances(), "activation")
        + " before, "
        + after.count()
        + of(after)
        + after.chances()
        + " after"
        + Words.after("; ", note);
  }

  private static String of(Rate rate) {
    return rate.count() > rate.chances() ? " in " : " of ";
  }

  /** Where to start reading. */
  String place() {
    return example.evidence().get(0).place();
  }
}
