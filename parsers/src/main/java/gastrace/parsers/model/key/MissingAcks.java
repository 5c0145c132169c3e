package gastrace.parsers.model.key;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.KeyCounter;
import gastrace.parsers.event.Stall;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import org.jspecify.annotations.Nullable;

/** Why nothing resolved a key, and how firmly the trace shows that. */
final class MissingAcks {
  private MissingAcks() {}

  static Leftover.Kind why(KeyLedger key) {
    if (key.reachedTheWire() || predatesStream(key)) {
      return Leftover.Kind.ACK_LOST;
    }
    for (KeyLedger ancestor = key.parent(); ancestor != null; ancestor = ancestor.parent()) {
      if (ancestor.reachedTheWire()) {
        return ancestor.isResolved() ? Leftover.Kind.UNSENT_CHILD : Leftover.Kind.ACK_LOST;
      }
    }
    return key.keyTree().stream().anyMatch(KeyLedger::reachedTheWire)
        ? Leftover.Kind.UNSENT_PARENT
        : Leftover.Kind.NEVER_SENT;
  }

  /**
   * How firmly the trace shows that nothing resolved the key between its work and {@code until}.
   */
  static Completeness basis(KeyLedger key, Step work, double until, @Nullable StreamState server) {
    StreamState client = work.stream();
    SettlingClock clock = client.clock();
    boolean showsSends = client.shows(Capability.EVERY_KEY);
    boolean awaited = false;
    boolean answered = false;
    for (KeyLedger relative : key.keyTree()) {
      showsSends |= relative.reachedTheWire() || relative.unsentWarning() != null;
      awaited |= relative.reachedTheWire() && (!relative.isResolved() || relative == key);
      answered |= relative.isOnServer() || relative.heardVerdict() != null;
    }
    double due = clock.settledAt(work.time());
    if (!awaited && showsSends && !predatesStream(key)) {
      return client.completeness(EventCategory.KEYS, work.time(), due);
    }
    boolean serverStayed =
        server == null
            || server.endedAt() >= Math.min(until, clock.unsettledSince(client.endedAt()));
    Stall disconnect = clock.disconnect();
    boolean cutOff =
        disconnect != null && disconnect.from() <= due && disconnect.to() >= work.time();
    boolean connected =
        isOvertaken(key)
            || (client.isTimed()
                && (client.lastReceiptAt() > due || (answered && serverStayed && !cutOff)));
    boolean showsAcks =
        client.shows(Capability.EVERY_KEY)
            || key.player().newestAcked() != null
            || key.heardVerdict() != null;
    if (!connected
        || !showsAcks
        || lacksItsVerdict(key, client)
        || hasLostItsActor(key, client, server)) {
      return Completeness.MISSING;
    }
    // A stream that ends before the deadline, but well after the ack was due, leaves a suspicion.
    double seenUntil = Math.min(until, Math.max(client.endedAt(), clock.settledAt(work.time(), 2)));
    return client
        .completeness(EventCategory.KEYS, work.time(), seenUntil)
        .worse(
            seenUntil < until || predatesStream(key)
                ? Completeness.UNCERTAIN
                : Completeness.COMPLETE);
  }

  /**
   * A recording opens with the effects that are already there, and their keys were made and sent
   * before it.
   */
  private static boolean predatesStream(KeyLedger key) {
    Step first = key.opened();
    return first != null
        && first.fact() instanceof Fact.EffectApplied
        && first.stream()
                .completeness(EventCategory.KEYS, first.time() - Timing.FRAME, first.time())
            == Completeness.MISSING;
  }

  /** Whether a later key of another key tree has been acknowledged. */
  private static boolean isOvertaken(KeyLedger key) {
    KeyLedger newest = key.player().newestAcked();
    return newest != null
        && newest.root() != key.root()
        && KeyCounter.distance(key.number(), newest.number()) > 0;
  }

  /**
   * A destroyed component's acks never come, and a log prints nothing when its effects go with it.
   */
  private static boolean hasLostItsActor(
      KeyLedger key, StreamState client, @Nullable StreamState server) {
    String actor = key.likelyActor();
    KeyLedger latest = key.player().lastActivation();
    if (actor == null || key.player().wasAckedAfter(actor, key)) {
      return false;
    }
    return client.shows(Capability.ACTOR_LIFETIMES)
        ? lacks(client, actor)
            || (server != null && server.shows(Capability.SHARED_ACTOR_IDS) && lacks(server, actor))
        : !client.sharesLogWith(server)
            && latest != null
            && latest.actor() != null
            && !actor.equals(latest.actor());
  }

  private static boolean lacks(StreamState stream, String actor) {
    return stream.declaresActors() && stream.world().actor(actor) == null;
  }

  /** A verdict is a reliable RPC. A log without it has lost its connection or some lines. */
  private static boolean lacksItsVerdict(KeyLedger key, StreamState client) {
    return client.fromLog()
        && key.player().hearsVerdicts()
        && key.keyTree().stream()
            .anyMatch(
                kin -> kin.activated() != null && kin.sent() != null && kin.heardVerdict() == null);
  }
}
