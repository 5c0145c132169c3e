package gastrace.rules.checks;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.rules.engine.Draft;

/** What rules share about the server's answer to a key. */
final class Verdicts {
  private Verdicts() {}

  /** Whether the server refused the key, an ancestor, or the activation that it works for. */
  static boolean isRefused(KeyLedger key) {
    KeyLedger activation = key.activation();
    return key.verdict() == KeyLedger.Verdict.REJECTED
        || key.rolledBackBy() != null
        || key.rejectedAncestor() != null
        || (activation != null && activation.verdict() == KeyLedger.Verdict.REJECTED);
  }

  /** Adds the line with the key's verdict: the server's if we have it, else the client's. */
  static Draft prove(Draft draft, KeyLedger key) {
    String verb = key.verdict() == KeyLedger.Verdict.REJECTED ? "rejected" : "accepted";
    return draft.evidence(
        key.serverVerdict() != null ? key.serverVerdict() : key.heardVerdict(),
        "the server "
            + verb
            + " key "
            + key.number()
            + (key.ability() == null ? "" : ", " + key.ability())
            + (key.reason() == null || key.reason().isEmpty() ? "" : ": " + key.reason()));
  }
}
