package gastrace.parsers.ledger;

/** How well a stream saw a stretch of time, and so what its silence there is worth. */
public enum Completeness {
  /** A missing event did not happen. */
  COMPLETE,
  /** A missing event may not have been recorded, or was on a line that could not be read. */
  UNCERTAIN,
  /** The stream had ended, lost events or changed worlds. */
  MISSING;

  /** For a record with a link that was guessed. */
  public Completeness uncertainIf(boolean guessed) {
    return guessed ? worse(UNCERTAIN) : this;
  }

  public Completeness worse(Completeness other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
