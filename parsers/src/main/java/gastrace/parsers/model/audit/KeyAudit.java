package gastrace.parsers.model.audit;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.KeyCounter;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.audit.Balance.Proof;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;

/** Balances what one side shows of each key against what must then be there as well. */
final class KeyAudit {
  /**
   * How many keys a client may make between two activations. A key that is further from its last is
   * another process's, under a name that the server has used again.
   */
  private static final int NEAR_KEYS = 16;

  /** How long the other side's line may come after this one, on the merged timeline. */
  private static final double MERGE_SLACK = 3 * Timing.CLOCK_ERROR;

  private final Match match;
  private final Function<StreamState, Books> books;

  private final Set<ActiveEffect> undone = Collections.newSetFromMap(new WeakHashMap<>());

  KeyAudit(Match match, Function<StreamState, Books> books) {
    this.match = match;
    this.books = books;
  }

  void onClient(Step step, KeyLedger key, Books client) {
    Fact fact = step.fact();
    if (key.opened() == step) {
      client.newestKey = key.number();
      if (client.keyBeforeStart > 0) {
        StreamState server = match.server();
        client.startsLate |=
            server != null
                && areComparable(client.stream, server)
                && follows(client.keyBeforeStart, key.number());
        client.keyBeforeStart = 0;
      }
    }
    if (key.resolvedBy() == step) {
      client.resolution = step;
    }
    boolean answered = fact instanceof Fact.AbilityAccepted || fact instanceof Fact.KeyCaughtUp;
    if (answered && key.activated() != null && key.serverVerdict() == null) {
      match.schedule(step.time() + MERGE_SLACK, () -> seekOnServer(key, step));
    }
  }

  void onServer(Step step, KeyLedger key) {
    StreamState client = key.player().client();
    if (step.fact() instanceof Fact.AbilityAccepted && step.stream().fromLog()) {
      // Only the activation's line says which player it is.
      books.apply(step.stream()).of(Line.ACTIVATION).expectAny(Proof.LIKELY);
    } else if (step.fact() instanceof Fact.CueSent && client != null) {
      books.apply(client).of(Line.CUE_PLAY).expectAny(Proof.LIKELY);
    }
    if (client != null && key.serverVerdict() == step && key.activated() == null) {
      match.schedule(step.time() + MERGE_SLACK, () -> seekOnClient(key, step, client));
    }
  }

  /**
   * Notes an effect whose attribute or tag moves as its key is resolved, although it is still
   * active.
   */
  void onOwnChange(Step step, String name, Books client) {
    Step resolution = client.resolution;
    KeyLedger key = resolution != null && resolution.inFrameOf(step) ? resolution.key() : null;
    if (key == null) {
      return;
    }
    for (Step work : key.steps()) {
      ActiveEffect effect = work.effect();
      if (effect != null
          && effect.removed() == null
          && effect.isPredicted()
          && (name.equals(effect.movedAttribute()) || effect.fact().tags().contains(name))) {
        undone.add(effect);
      }
    }
  }

  /** The client has had an answer, so the server must show the key. */
  private void seekOnServer(KeyLedger key, Step answer) {
    StreamState server = match.server();
    StreamState client = answer.stream();
    if (server == null || !areComparable(client, server) || key.serverVerdict() != null) {
      return;
    }
    // A capture need not state a verdict, and a log has no sure line for a rejection.
    boolean due =
        server.shows(Capability.EVERY_KEY)
            ? !key.isOnServer()
            : answer.fact() instanceof Fact.AbilityAccepted;
    if (!due) {
      return;
    }
    Books theirs = books.apply(server);
    if (answer.time() > server.endedAt()) {
      // After travel, a client is talking to another server.
      theirs.endsEarly |= client.wasWatching(server.endedAt(), answer.time());
    } else if (server.wasWatching(key.openedAt(), answer.time())) {
      theirs.of(Line.ANSWER).missed(key.openedAt(), answer.time(), Proof.CERTAIN);
    }
  }

  /** The server has answered a key, so its client must show the activation. */
  private void seekOnClient(KeyLedger key, Step verdict, StreamState client) {
    Books ours = books.apply(client);
    boolean unseen = key.opened() == null && key.heardVerdict() == null;
    if (unseen && ours.newestKey == 0) {
      ours.keyBeforeStart = key.number();
    }
    if (key.activated() != null || !areComparable(client, verdict.stream())) {
      return;
    }
    double sentAt = verdict.time() - key.player().roundTrip();
    boolean watching = client.wasWatching(sentAt, verdict.time());
    if (!unseen || ours.newestKey == 0) {
      if (watching && client.shows(Capability.ACCEPTANCES)) {
        ours.of(Line.ACTIVATION).expectAny(Proof.LIKELY);
      }
    } else if (follows(ours.newestKey, key.number()) && client.shows(Capability.ACCEPTANCES)) {
      ours.newestKey = key.number();
      ours.endsEarly |= verdict.time() > client.endedAt();
      // Until an answer has tied the clocks together, the client's line may only seem to be late.
      if (watching && key.player().hasTimedKey()) {
        ours.of(Line.ACTIVATION).missed(verdict.time(), verdict.time(), Proof.CERTAIN);
      }
    }
  }

  private static boolean follows(int earlier, int later) {
    int distance = KeyCounter.distance(earlier, later);
    return distance > 0 && distance <= NEAR_KEYS;
  }

  /** An editor's log mixes its clients' keys, and without times nothing places a missing line. */
  private static boolean areComparable(StreamState client, StreamState server) {
    return !client.sharesLogWith(server) && client.isTimed() && server.isTimed();
  }

  void onSettled(KeyLedger key) {
    Step opened = key.opened();
    if (opened == null || key.rounds() > 1) {
      return;
    }
    Books client = books.apply(opened.stream());
    int predicted = 0;
    int removed = 0;
    for (Step step : key.steps()) {
      ActiveEffect effect = step.effect();
      if (effect != null && step.onClient() && step.fact() instanceof Fact.EffectApplied) {
        predicted += effect.isPredicted() ? 1 : 0;
        removed += effect.isPredicted() && wasRolledBack(effect, client.stream) ? 1 : 0;
        expectRemoval(key, step, effect, client);
      }
    }
    if (!key.isResolved() && (key.activated() != null || key.sent() != null)) {
      expectCatchUp(key, opened, predicted > 0 && removed == predicted, client);
    }
    StreamState server = match.server();
    if (server != null && key.activated() != null) {
      compare(key, predicted > 0, client, books.apply(server));
    }
  }

  /** Whether it was removed as soon as an ack would have done it. */
  private static boolean wasRolledBack(ActiveEffect effect, StreamState client) {
    return effect.removed() != null
        && effect.removed().fact() instanceof Fact.EffectRemoved
        && effect.removedAt() < client.clock().settledAt(effect.appliedAt())
        // A log states no duration, and an effect can run out while a stall holds up its ack.
        && client.clock().stallIn(effect.appliedAt(), effect.removedAt()) == null
        && !(effect.removedAt() - effect.appliedAt() > effect.fact().duration() - Timing.FRAME);
  }

  /** A key's own catch-up or rejection removes what was predicted under it. */
  private void expectRemoval(KeyLedger key, Step applied, ActiveEffect effect, Books client) {
    Step resolution = key.resolvedBy();
    if (effect.isPredicted()
        && effect.removed() == null
        && resolution != null
        && resolution.key() == key
        && resolution.event().order() > applied.event().order()
        && !applied.hasInferredKey()
        && client.stream.wasWatching(applied.time(), resolution.time() + Timing.LONGEST_FRAME)) {
      // A log has no line for an effect that goes with a destroyed target.
      Proof proof = undone.contains(effect) ? Proof.CERTAIN : Proof.LIKELY;
      client.of(Line.ROLLBACK).missed(resolution.time(), resolution.time(), proof);
      if (key.steps().stream().anyMatch(step -> step.isCopyOf(effect.name()))) {
        client.of(Line.ROLLBACK).expectAny(Proof.CERTAIN);
      }
    }
  }

  /**
   * A lost ack leaves the key's effects in place, and its verdict still comes, because that is a
   * reliable RPC. So neither of these is taken for one.
   */
  private void expectCatchUp(KeyLedger key, Step opened, boolean cleanedUp, Books client) {
    StreamState stream = client.stream;
    double due = stream.clock().settledAt(opened.time());
    boolean logsVerdicts =
        key.activated() != null && stream.fromLog() && stream.shows(Capability.ACCEPTANCES);
    boolean unheard =
        logsVerdicts
            && key.heardVerdict() == null
            && (stream.lastReceiptAt() > due || wasEchoed(key));
    if (!stream.wasWatching(opened.time(), due)) {
      return;
    }
    Balance catchUps = client.of(Line.CATCH_UP);
    if (unheard) {
      boolean accepted = key.verdict() == KeyLedger.Verdict.ACCEPTED;
      catchUps.missed(due, due, accepted ? Proof.CERTAIN : Proof.LIKELY);
    } else if (cleanedUp) {
      catchUps.missed(due, due, Proof.LIKELY);
      catchUps.expectAny(Proof.CERTAIN);
    }
    if (cleanedUp && logsVerdicts && key.heardVerdict() == null) {
      client.of(Line.REJECTION).expectAny(Proof.CERTAIN);
    }
  }

  private static boolean wasEchoed(KeyLedger key) {
    return key.steps().stream().anyMatch(step -> Fact.isCopy(step.fact()));
  }

  private static void compare(KeyLedger key, boolean predictsEffects, Books client, Books server) {
    Step verdict = key.serverVerdict();
    Step activated = key.activated();
    if (key.verdict() == KeyLedger.Verdict.NONE
        && key.acked() != null
        && client.stream.fromLog()
        && server.stream.fromLog()
        && key.sent() != null
        && key.sent().fact() instanceof Fact.KeySent sent
        && "ServerTryActivateAbility".equals(sent.rpc())
        && key.catchUp() == KeyLedger.CatchUp.DIRECT
        && key.player().hearsVerdicts()) {
      // The server ran the request, and neither side shows an acceptance.
      client.of(Line.REJECTION).expectAny(Proof.CERTAIN);
    }
    if (verdict == null || activated == null) {
      // The server's stream has begun by now, or the key is older than all of it.
      server.startsLate |=
          key.isResolved()
              && !key.isOnServer()
              && areComparable(client.stream, server.stream)
              && key.openedAt() < server.stream.startedAt()
              && client.stream.wasWatching(key.openedAt(), server.stream.startedAt());
      return;
    }
    if (client.stream.shows(Capability.SHARED_ACTOR_IDS)
        && server.stream.shows(Capability.SHARED_ACTOR_IDS)) {
      client.names.compareActors(activated.actor().id(), verdict.actor().id());
    }
    if (key.verdict() == KeyLedger.Verdict.REJECTED) {
      if (key.catchUp() == KeyLedger.CatchUp.DIRECT) {
        client.of(Line.REJECTION).expectAny(Proof.LIKELY);
      }
      return;
    }
    expectWork(key, predictsEffects, client, server);
    // An activation prints at the default verbosity, and the close of its window does not.
    boolean logsAcks = server.stream.fromLog() && !server.of(Line.ACK).isEmpty();
    if (logsAcks
        && key.acked() == null
        && server.stream.wasWatching(verdict.time(), verdict.time() + Timing.LONGEST_FRAME)) {
      server.of(Line.ACK).missed(verdict.time(), verdict.time(), Proof.CERTAIN);
    }
  }

  /**
   * Under accepted keys, a side that has no effects at all while the other has is not showing them.
   */
  private static void expectWork(KeyLedger key, boolean predicted, Books client, Books server) {
    boolean applied = false;
    boolean explained = false;
    for (Step step : key.steps()) {
      if (!step.onClient()) {
        applied |= step.fact() instanceof Fact.EffectApplied;
        explained |=
            step.fact() instanceof Fact.EffectBlocked || step.fact() instanceof Fact.EffectChanged;
      }
    }
    if (predicted && !explained) {
      server.of(Line.APPLICATION).expectAny(Proof.LIKELY);
    } else if (applied && client.of(Line.VALUE).isEmpty()) {
      client.of(Line.APPLICATION).expectAny(Proof.LIKELY);
    }
  }
}
