package gastrace.parsers.ledger;

/** How many keys clients made, each counted once however many sides saw it. */
public final class KeyTotals {
  private long total;
  private long accepted;
  private long rejected;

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
  }

  public long total() {
    return total;
  }

  public long accepted() {
    return accepted;
  }

  public long rejected() {
    return rejected;
  }
}
