package gastrace.parsers.ledger;

/** How many keys clients made, each counted once however many sides saw it. */
public final class KeyTotals {
  private long total;
  private long accepted;
  private long rejected;
  boolean showsAcceptances;

  void count(KeyLedger key) {
    if (!key.counted) {
      key.counted = true;
      total++;
    }
    KeyLedger.Verdict verdict = key.verdict();
    if (verdict != key.countedAs) {
      accepted +=
          (verdict == KeyLedger.Verdict.ACCEPTED ? 1 : 0)
              - (key.countedAs == KeyLedger.Verdict.ACCEPTED ? 1 : 0);
      rejected +=
          (verdict == KeyLedger.Verdict.REJECTED ? 1 : 0)
              - (key.countedAs == KeyLedger.Verdict.REJECTED ? 1 : 0);
      key.countedAs = verdict;
    }
  }

  /** For a rejection whose key the server does not print. */
  void countKeylessRejection() {
    total++;
    rejected++;
  }

  public void include(KeyTotals other) {
    total += other.total;
    accepted += other.accepted;
    rejected += other.rejected;
    showsAcceptances |= other.showsAcceptances;
  }

  public long total() {
    return total;
  }

  public long accepted() {
    return accepted;
  }

  /** False if no input would have shown an acceptance, so that a count of none means nothing. */
  public boolean showsAcceptances() {
    return showsAcceptances || accepted > 0;
  }

  public long rejected() {
    return rejected;
  }
}
