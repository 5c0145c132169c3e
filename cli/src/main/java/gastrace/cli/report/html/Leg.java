package gastrace.cli.report.html;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One arrow of a key's round trip.
 *
 * @param certain whether the input shows both of its ends
 */
record Leg(Kind kind, double from, double to, boolean certain) {
  /** A request goes to the server, and the others come back. */
  enum Kind {
    REQUEST,
    VERDICT,
    ACK
  }

  /**
   * {@code arrivedAt} is the server's first sight of the key. If that is NaN, there is nowhere to
   * draw an arrow to.
   */
  static List<Leg> of(KeyLedger key, double arrivedAt, boolean arrivalCertain) {
    List<Leg> legs = new ArrayList<>(3);
    if (Double.isNaN(arrivedAt)) {
      return legs;
    }
    Step left =
        key.activated() != null ? key.activated() : key.sent() != null ? key.sent() : key.opened();
    if (left != null) {
      legs.add(new Leg(Kind.REQUEST, left.time(), arrivedAt, arrivalCertain));
    }
    Step heard = key.heardVerdict();
    if (heard == null
        && key.verdict() == KeyLedger.Verdict.REJECTED
        && key.rejectedAncestor() == null) {
      heard = key.rolledBackBy();
    }
    if (heard != null) {
      legs.add(answer(Kind.VERDICT, key.serverVerdict(), arrivedAt, heard));
    }
    Step caughtUp = key.caughtUpBy();
    if (caughtUp != null && key.catchUp() == KeyLedger.CatchUp.DIRECT) {
      legs.add(answer(Kind.ACK, key.acked(), arrivedAt, caughtUp));
    }
    return legs;
  }

  private static Leg answer(Kind kind, @Nullable Step given, double arrivedAt, Step received) {
    return new Leg(kind, given == null ? arrivedAt : given.time(), received.time(), given != null);
  }
}
