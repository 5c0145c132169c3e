package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.StreamState;
import org.jspecify.annotations.Nullable;

/** How long the two sides may differ before a late update no longer explains it. */
final class Patience {
  private static final double SETTLING_TIMES = 1.5;

  /** A client that has heard nothing from the server may be in a lag spike. */
  private static final double SETTLING_TIMES_IN_SILENCE = 3;

  private Patience() {}

  /** When a difference that began at {@code since} counts. Later traffic brings that forward. */
  static double due(Match match, StreamState client, double since) {
    boolean heard = client.lastReceiptAt() > since + requireNonNull(client.player()).roundTrip();
    return since + (heard ? SETTLING_TIMES : SETTLING_TIMES_IN_SILENCE) * match.settleTime(client);
  }

  /** Whether that time has come. If not, {@code again} runs when it may have. */
  static boolean hasRunOut(Match match, StreamState client, double since, Runnable again) {
    double due = due(match, client, since);
    if (due <= match.now()) {
      return true;
    }
    double earliest = since + SETTLING_TIMES * match.settleTime(client);
    match.schedule(earliest > match.now() ? earliest : due, again);
    return false;
  }

  /** Whether the client still waits for the key's answer. If so, {@code again} runs later. */
  static boolean awaitsAnswer(Match match, @Nullable KeyLedger key, Runnable again) {
    if (key == null || key.isResolved() || key.isSettled()) {
      return false;
    }
    double later = match.now() + match.settleTime(key.player());
    if (later > match.now()) {
      match.schedule(later, again);
    }
    return true;
  }
}
