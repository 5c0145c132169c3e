package gastrace.parsers.ledger;

/** Follows a match as it is replayed. */
public interface MatchListener {
  /** Every event of its {@link Interest} but ticks, in match order. */
  default void onStep(Step step) {}

  /**
   * A key's family has been quiet for the settling time, has waited in vain for its deadline, or
   * the match has ended. Parents come first, and every ledger of the family is whole until all have
   * been passed; then their steps and effects are dropped. New work under the key settles it again.
   */
  default void onKeySettled(KeyLedger key) {}

  /** After the last key has settled and the last timer has run. */
  default void onEnd() {}
}
