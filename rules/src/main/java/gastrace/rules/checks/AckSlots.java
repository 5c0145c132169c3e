package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EngineProfile;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.RuleContext;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reports an ack that is replaced in the server's ring before it has been sent. A log's acks name
 * no owner, and a recorder that polls the ring sees only the second, so the client's sends are
 * followed too.
 */
final class AckSlots {
  private static final int MAX_RINGS = 4096;

  private final RuleContext context;
  private final Match match;
  private final Map<String, Step[]> acksByActor = new LinkedHashMap<>(16, 0.75f, true);
  private final BySide<Step[]> sendsByClient = new BySide<>(AckSlots::newRing);

  AckSlots(RuleContext context) {
    this.context = context;
    this.match = context.match();
  }

  void onAck(Step ack) {
    String actor = ack.event().actor();
    if (actor != null && !ack.ambiguous() && ack.event().key() > 0) {
      write(acksByActor.computeIfAbsent(actor, unused -> newRing()), ack);
      Eldest.trim(acksByActor, MAX_RINGS);
    }
  }

  void forget(@Nullable String actor) {
    acksByActor.remove(actor);
  }

  void onSend(Step send) {
    if (send.key() != null) {
      write(sendsByClient.of(send.stream()), send);
    }
  }

  private static Step[] newRing() {
    return new Step[EngineProfile.RING_SLOTS];
  }

  private void write(Step[] ring, Step step) {
    int slot = step.event().key() % EngineProfile.RING_SLOTS;
    Step before = ring[slot];
    ring[slot] = step;
    KeyLedger lost = before == null ? null : before.key();
    if (before != null
        && lost != null
        && lost != step.key()
        && lost.caughtUpBy() == null
        && step.stream().isTimed()
        && step.time() - before.time() < match.settleTime(lost.player())) {
      match.schedule(
          step.time() + match.settleTime(lost.player()), () -> judge(lost, before, step));
    }
  }

  private void judge(KeyLedger lost, Step first, Step second) {
    StreamState client = lost.player().client();
    KeyLedger winner = second.key();
    Step arrived = winner == null ? null : winner.caughtUpBy();
    boolean inOneUpdate = !first.onClient() && first.inFrameOf(second);
    if (first.onClient()
        ? !(sharesRing(lost, requireNonNull(winner)) && isPassedOver(lost, arrived))
        : !inOneUpdate
            && !(second.event().serverKey()
                ? lost.caughtUpBy() == null
                : isPassedOver(lost, arrived))) {
      return;
    }
    Step acked = lost.acked();
    if (first.onClient() && acked != null && !acked.stream().fromLog()) {
      // The server's own ring has the better evidence.
      return;
    }
    Cause cause =
        second.event().serverKey()
            ? KeyProtocol.SERVER_KEY_IN_RING
            : acked != null ? KeyProtocol.SLOT_OVERWRITTEN : KeyProtocol.UNKNOWN;
    String rival = (second.event().serverKey() ? "server key " : "key ") + second.event().key();
    Draft draft =
        context
            .report(cause, KeyProtocol.subject(lost, "ack ring"), first)
            .suspectedIf(acked == null)
            .evidence(lost.sent(), "the client sent key " + lost.number())
            .evidence(first.onClient() ? acked : first, "the server acknowledged it")
            .evidence(second, rival + " has the same slot of the ring")
            .evidence(arrived, "the ack of " + rival + " arrived");
    if (!inOneUpdate) {
      draft.given(
          client == null
              ? Completeness.MISSING
              : client.completeness(EventCategory.KEYS, first.time(), match.now()));
    }
    draft.submit("The ack of key " + lost.number() + " lost its slot to " + rival);
  }

  /** Whether the winner's ack came, and the loser's did not. */
  private static boolean isPassedOver(KeyLedger lost, @Nullable Step arrived) {
    Step caughtUp = lost.caughtUpBy();
    // Up to 5.3 the winner's ack sweeps the loser up, in the same frame.
    return arrived != null
        && (caughtUp == null
            || lost.catchUp() == KeyLedger.CatchUp.DROPPED
            || (arrived.stream().profile().sweepsBySlot()
                && !arrived.stream().fromLog()
                && caughtUp.inFrameOf(arrived)
                && lost.acked() != null));
  }

  /** A key that is refused before its window opens never enters the ring. */
  private static boolean sharesRing(KeyLedger lost, KeyLedger winner) {
    return !Verdicts.isRefused(lost)
        && winner.catchUp() == KeyLedger.CatchUp.DIRECT
        && (lost.actor() == null || winner.actor() == null || lost.actor().equals(winner.actor()));
  }
}
