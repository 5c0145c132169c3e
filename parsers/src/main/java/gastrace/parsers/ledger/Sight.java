package gastrace.parsers.ledger;

/** How well a stream saw a stretch of time, and so what its silence there is worth. */
public enum Sight {
  /** A missing event did not happen. */
  CLEAR,
  /** A missing event may not have been recorded, or was on a line that could not be read. */
  BLURRED,
  /** The stream had ended, lost events or changed worlds. */
  BLIND;

  public Sight worse(Sight other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
