package gastrace.cli.history;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Copies what one match's ledgers learn into keys that outlive them. */
final class KeyRecorder {
  private static final int MAX_WATCHED = 4096;

  private final History history;
  private final Session session;
  private final Function<StreamState, RecordedStream> streams;

  /** Weak, because a ledger holds whole events and the match lets it go. */
  private final Map<KeyLedger, Key> keys = new WeakHashMap<>();

  /** Settled without an answer. A later sweep resolves such a key with no step of its own. */
  private final Deque<KeyLedger> watched = new ArrayDeque<>();

  KeyRecorder(History history, Session session, Function<StreamState, RecordedStream> streams) {
    this.history = history;
    this.session = session;
    this.streams = streams;
  }

  @Nullable Key keyOf(Step step, RecordedStream recorded) {
    Event event = step.event();
    KeyLedger ledger = step.key();
    if (ledger != null) {
      Key key = keyOf(ledger);
      key.timed |= step.stream().isTimed();
      if (key.actor == null && ledger.actor() != null) {
        key.actor = step.stream().label(ledger.actor());
      }
      if (ledger.isSettled()) {
        update(ledger);
      }
      return key;
    } else if (!step.onClient()
        && event.key() == Event.UNKNOWN
        && event.fact() instanceof Fact.AbilityRejected rejected) {
      Key key = history.newKey(session, null, event.client(), null, step.time());
      key.timed = step.stream().isTimed();
      key.activation = true;
      key.verdict = KeyLedger.Verdict.REJECTED;
      key.actorId = event.actor();
      key.actor = step.stream().label(event.actor());
      key.ability = rejected.ability();
      key.reason = rejected.reason();
      key.check = rejected.check();
      return key;
    } else if (event.hasClientKey()) {
      // The end of a long ability comes after its ledger has been let go.
      String client = step.onClient() ? recorded.name() : recorded.actor(event.actor()).client();
      return client == null ? null : latest(client, event.key());
    }
    return null;
  }

  Key keyOf(KeyLedger ledger) {
    Key key = keys.get(ledger);
    if (key == null) {
      StreamState stream = ledger.player().client();
      String client = ledger.id().player();
      key = ledger.wasEvicted() ? latest(client, ledger.number()) : null;
      if (key == null) {
        key =
            history.newKey(
                session,
                stream == null ? null : streams.apply(stream),
                client,
                ledger.number(),
                ledger.openedAt());
        key.timed = stream != null && stream.isTimed();
      }
      keys.put(ledger, key);
    }
    return key;
  }

  private @Nullable Key latest(@Nullable String client, int number) {
    return history.latestKey(session, client, number, Double.POSITIVE_INFINITY);
  }

  void settled(KeyLedger ledger) {
    update(ledger);
    if (!ledger.isResolved() && ledger.player().client() != null) {
      watched.addLast(ledger);
      if (watched.size() > MAX_WATCHED) {
        update(watched.removeFirst());
      }
    }
  }

  void finish() {
    watched.forEach(this::update);
  }

  private void update(KeyLedger ledger) {
    if (ledger.wasEvicted()) {
      return;
    }
    Key key = keyOf(ledger);
    link(ledger, key);
    StreamState client = ledger.player().client();
    key.actorId = history.shared(ledger.actor());
    key.actor =
        history.shared(
            client != null
                ? client.label(ledger.actor())
                : key.actor != null ? key.actor : ledger.actor());
    key.ability = history.shared(ledger.ability());
    key.reason = history.shared(ledger.reason());
    key.check = history.shared(ledger.check());
    key.verdict = ledger.verdict();
    key.catchUp = ledger.catchUp();
    key.activation = ledger.isActivation();
    key.acked = ledger.acked() != null || ledger.catchUp() == KeyLedger.CatchUp.DIRECT;
    Step resolution = ledger.resolvedBy();
    key.resolvedAt = resolution == null ? Double.NaN : resolution.time();
    key.rolledBack = ledger.rolledBackBy() != null;
    key.trip = trip(ledger);
    key.roundTrip = ledger.roundTrip();
  }

  private Key.Trip trip(KeyLedger ledger) {
    Step sent = ledger.activated() != null ? ledger.activated() : ledger.sent();
    boolean rollbackIsVerdict =
        ledger.heardVerdict() == null
            && ledger.verdict() == KeyLedger.Verdict.REJECTED
            && ledger.rejectedAncestor() == null;
    return new Key.Trip(
        session.eventOf(ledger.opened()),
        session.eventOf(sent != null ? sent : ledger.opened()),
        session.eventOf(ledger.serverVerdict()),
        session.eventOf(rollbackIsVerdict ? ledger.rolledBackBy() : ledger.heardVerdict()),
        session.eventOf(ledger.acked()),
        session.eventOf(ledger.catchUp() == KeyLedger.CatchUp.DIRECT ? ledger.caughtUpBy() : null));
  }

  private void link(KeyLedger ledger, Key key) {
    KeyLedger parent = ledger.parent();
    KeyLedger above = parent != null ? parent : ledger.activation();
    if (above == null || key.above() != null) {
      return;
    }
    Key upper = keyOf(above);
    if (upper.lineage().contains(key)) {
      return;
    }
    key.parent = parent == null ? null : upper;
    key.continues = parent == null ? upper : null;
    upper.adopt(key);
  }
}
