package gastrace.testdata.scenario;

import java.util.Locale;

/** What an analyzer can find, one for each of its rules. */
public enum Symptom {
  // The four core symptoms come in order of precedence: one root cause is listed under the first.
  ORPHANED_KEY,
  PHANTOM_ATTRIBUTE,
  CAN_APPLY_DIVERGENCE,
  DOUBLE_PLAYED_CUE,
  ACTIVATION_REJECTED,
  ENGINE_WARNING,
  STUCK_CUE,
  MISSING_CUE,
  TAG_DIVERGENCE,
  ABILITY_END_MISMATCH,
  PREDICTION_NOT_MATCHED,
  LOST_PREDICTION,
  MODIFIER_DIVERGENCE,
  EVENT_MISMATCH,
  KEY_PROTOCOL,
  UNPREDICTABLE_EFFECT,
  STRETCHED_COOLDOWN,
  ATTRIBUTE_FLICKER;

  /** The rule's name on the command line. */
  public String rule() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public boolean isCore() {
    return compareTo(DOUBLE_PLAYED_CUE) <= 0;
  }

  /** Healthy play is full of mild cases of these, and the truth lists only the clear ones. */
  public boolean isNote() {
    return compareTo(UNPREDICTABLE_EFFECT) >= 0;
  }
}
