package gastrace.parsers.model.key;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.Attachable;
import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EngineProfile;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import org.jspecify.annotations.Nullable;

/**
 * Finds an ack that is replaced in the server's ring before it has been sent. A log's acks name no
 * owner, and a recorder that polls the ring sees only the second, so the client's sends are
 * followed too.
 */
final class AckRingTracker {
  private final Match match;
  private final Outlet<LostAck> out;

  /** The acks on each of the server's actors, and the sends on each client's stream. */
  private final Attachment<Step[]> rings = new Attachment<>();

  AckRingTracker(Model model) {
    match = model.match();
    out = model.outlet(LostAck.ALL);
    match.on(
        Fact.KeyAcked.class,
        StreamFilter.ALL.showing(Capability.EVERY_KEY),
        (ack, unused) -> {
          if (ack.event().actor() != null && !ack.ambiguous() && ack.event().key() > 0) {
            write(ack.actor(), ack);
          }
        });
    match.on(
        Fact.KeySent.class,
        (send, unused) -> {
          if (send.key() != null) {
            write(send.stream(), send);
          }
        });
  }

  private static boolean showsRing(@Nullable Step step) {
    return step != null && step.stream().shows(Capability.EVERY_KEY);
  }

  private void write(Attachable owner, Step step) {
    Step[] ring = rings.getOrNew(owner, () -> new Step[EngineProfile.RING_SLOTS]);
    int slot = step.event().key() % EngineProfile.RING_SLOTS;
    Step before = ring[slot];
    ring[slot] = step;
    KeyLedger lost = before == null ? null : before.key();
    if (before == null || lost == null || lost == step.key() || lost.caughtUpBy() != null) {
      return;
    }
    SettlingClock clock = lost.player().clock();
    if (step.stream().isTimed() && step.time() < clock.settledAt(before.time())) {
      clock.whenSettled(step.time(), () -> judge(lost, before, step));
    }
  }

  private void judge(KeyLedger lost, Step first, Step second) {
    KeyLedger winner = second.key();
    Step arrived = winner == null ? null : winner.caughtUpBy();
    boolean inOneUpdate = !first.onClient() && first.inFrameOf(second);
    boolean overwritten;
    if (first.onClient()) {
      // The server's own ring has the better evidence.
      overwritten =
          !showsRing(lost.acked())
              && sharesRing(lost, requireNonNull(winner))
              && isPassedOver(lost, arrived);
    } else {
      overwritten =
          inOneUpdate
              || (second.event().serverKey()
                  ? lost.caughtUpBy() == null
                  : isPassedOver(lost, arrived));
    }
    if (overwritten) {
      Completeness basis = inOneUpdate ? Completeness.COMPLETE : onClientSince(lost, first);
      out.publish(
          new LostAck(
              lost,
              first,
              second,
              arrived,
              basis.worse(lost.acked() == null ? Completeness.UNCERTAIN : Completeness.COMPLETE)));
    }
  }

  private Completeness onClientSince(KeyLedger key, Step step) {
    StreamState client = key.player().client();
    return client == null
        ? Completeness.MISSING
        : client.completeness(EventCategory.KEYS, step.time(), match.now());
  }

  /** Whether the winner's ack came, and the loser's did not. */
  private static boolean isPassedOver(KeyLedger lost, @Nullable Step arrived) {
    Step caughtUp = lost.caughtUpBy();
    if (arrived == null || caughtUp == null || lost.catchUp() == KeyLedger.CatchUp.DROPPED) {
      return arrived != null;
    }
    // Up to 5.3 the winner's ack sweeps the loser up, in the same frame.
    return arrived.stream().profile().sweepsBySlot()
        && showsRing(arrived)
        && caughtUp.inFrameOf(arrived)
        && lost.acked() != null;
  }

  /** A key that is refused before its window opens never enters the ring. */
  private static boolean sharesRing(KeyLedger lost, KeyLedger winner) {
    return !lost.isRefused()
        && winner.catchUp() == KeyLedger.CatchUp.DIRECT
        && (lost.actor() == null || winner.actor() == null || lost.actor().equals(winner.actor()));
  }
}
