package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.KeyCounter;
import gastrace.parsers.event.WarningKind;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.Draft;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A predicted effect that its key should have removed and did not. It is judged by its age, because
 * a sweep or its own timer may remove it later.
 */
record Leftover(KeyLedger key, Step applied, ActiveEffect effect, Kind kind, Completeness sight) {
  enum Kind {
    /** Applied under a key that had already been resolved. */
    ADDED_LATE,
    /** An ancestor was rejected, and the cascade did not reach it. */
    PARENT_REJECTED,
    /** No RPC carried the key or any relative. */
    NEVER_SENT,
    /** The key was sent and its ack never came. */
    ACK_LOST,
    /** Only a child was sent, and its ack does not reach upward. */
    UNSENT_PARENT,
    /** Only an ancestor was sent, and its ack does not reach downward. */
    UNSENT_CHILD,
    /** The key was resolved and the effect stayed. */
    NOT_REMOVED
  }

  /** Asked when the key settles. */
  static List<Leftover> of(KeyLedger key, Match match) {
    List<Leftover> found = List.of();
    for (Step step : key.steps()) {
      ActiveEffect effect = step.effect();
      if (effect != null
          && effect.isPredicted()
          && step.onClient()
          && step.fact() instanceof Fact.EffectApplied) {
        Leftover leftover = judge(key, step, effect, match);
        if (leftover != null && leftover.sight != Completeness.MISSING) {
          found = found.isEmpty() ? new ArrayList<>() : found;
          found.add(leftover);
        }
      }
    }
    return found;
  }

  private static @Nullable Leftover judge(
      KeyLedger key, Step applied, ActiveEffect effect, Match match) {
    double settle = match.settleTime(key.player());
    Step resolved = key.resolvedBy();
    KeyLedger rejected = key.rejectedAncestor();
    Step rejection = rejected == null ? null : rejected.rolledBackBy();
    if (key.wasEvicted()
        || (resolved != null
            && !resolved.inFrameOf(applied)
            && resolved.time() <= applied.time()
            && resolved.event().order() < applied.event().order())) {
      return outlived(key, applied, effect, Kind.ADDED_LATE, applied.time() + settle);
    }
    Leftover survivor =
        rejection == null
            ? null
            : outlived(
                key,
                applied,
                effect,
                Kind.PARENT_REJECTED,
                Math.max(rejection.time(), applied.time()) + settle);
    if (survivor != null) {
      return survivor;
    }
    boolean swept =
        resolved != null
            && resolved != key.rolledBackBy()
            && key.catchUp() == KeyLedger.CatchUp.SWEPT;
    if (resolved != null && !swept) {
      boolean late =
          resolved.inFrameOf(applied) && resolved.event().order() < applied.event().order();
      Kind kind =
          late ? Kind.ADDED_LATE : resolved.key() == key ? Kind.NOT_REMOVED : whyUnresolved(key);
      // Without times, the removals may be what a cut-off log lacks.
      boolean cutOff =
          !applied.stream().isTimed() && !late && key.player().newestAcked() == resolved.key();
      return cutOff ? null : outlived(key, applied, effect, kind, resolved.time() + settle);
    }
    Event removal = effect.removed();
    boolean tornDown =
        removal != null
            && !(removal.fact() instanceof Fact.EffectRemoved)
            && effect.removedAt() <= applied.time() + 2 * settle;
    boolean undoneUnheard =
        (key.verdict() == KeyLedger.Verdict.REJECTED || rejected != null)
            && effect.removedAt() <= applied.time() + settle;
    if (tornDown
        || undoneUnheard
        || (resolved != null && resolved.time() <= applied.time() + settle)) {
      return null;
    }
    Completeness completeness =
        sightOfNoAck(key, applied, resolved == null ? match.now() : resolved.time(), match);
    return new Leftover(
        key,
        applied,
        effect,
        whyUnresolved(key),
        completeness.worse(sight(applied, applied.time() + settle)));
  }

  private static @Nullable Leftover outlived(
      KeyLedger key, Step applied, ActiveEffect effect, Kind kind, double due) {
    return effect.removedAt() <= due
        ? null
        : new Leftover(key, applied, effect, kind, sight(applied, due));
  }

  private static Completeness sight(Step applied, double due) {
    StreamState client = applied.stream();
    boolean guessedKey = client.fromLog() && applied.event().inferred().contains("key");
    return client
        .completeness(EventCategory.EFFECTS, applied.time(), due)
        .worse(guessedKey ? Completeness.UNCERTAIN : Completeness.COMPLETE);
  }

  /**
   * How firmly the trace shows that nothing resolved the key between its work and {@code until}.
   */
  static Completeness sightOfNoAck(KeyLedger key, Step work, double until, Match match) {
    StreamState client = work.stream();
    double settle = match.settleTime(key.player());
    boolean sentAny = false;
    boolean awaited = false;
    boolean warned = false;
    boolean answered = false;
    for (KeyLedger relative : key.keyTree()) {
      sentAny |= relative.reachedTheWire();
      awaited |= relative.reachedTheWire() && (!relative.isResolved() || relative == key);
      answered |= relative.isOnServer() || relative.heardVerdict() != null;
      warned |= unsentWarning(relative) != null;
    }
    // A log does not print every send.
    if (!awaited && (sentAny || warned || !client.fromLog())) {
      return client.completeness(EventCategory.KEYS, work.time(), work.time() + settle);
    }
    KeyLedger newest = key.player().newestAcked();
    boolean overtaken =
        newest != null
            && newest != key
            && KeyCounter.distance(key.number(), newest.number()) > 0
            && newest.root() != key.root();
    StreamState server = match.server();
    boolean connected =
        overtaken
            || (client.isTimed()
                && (client.lastReceiptAt() > work.time() + settle
                    || (answered
                        && (server == null
                            || server.endedAt() >= Math.min(until, client.endedAt() - settle)))));
    boolean showsAcks = !client.fromLog() || newest != null || key.heardVerdict() != null;
    if (!connected || !showsAcks || hasLostItsActor(key, client, server)) {
      return Completeness.MISSING;
    }
    // A stream that ends before the deadline, but well after the ack was due, leaves a suspicion.
    double seenUntil = Math.min(until, Math.max(client.endedAt(), work.time() + 2 * settle));
    return client
        .completeness(EventCategory.KEYS, work.time(), seenUntil)
        .worse(seenUntil < until ? Completeness.UNCERTAIN : Completeness.COMPLETE);
  }

  /**
   * A destroyed component's acks never come, and a log prints nothing when its effects go with it.
   */
  private static boolean hasLostItsActor(
      KeyLedger key, StreamState client, @Nullable StreamState server) {
    KeyLedger activation = key.activation();
    String actor = key.actor() != null || activation == null ? key.actor() : activation.actor();
    KeyLedger latest = key.player().lastActivation();
    return client.fromLog()
        && !client.sharesLogWith(server)
        && actor != null
        && latest != null
        && latest.actor() != null
        && !actor.equals(latest.actor())
        && !key.player().wasAckedAfter(actor, key);
  }

  static @Nullable Step unsentWarning(KeyLedger key) {
    for (Step step : key.steps()) {
      if (step.fact() instanceof Fact.EngineWarning warning
          && warning.kind() == WarningKind.UNSENT_KEY) {
        return step;
      }
    }
    return null;
  }

  static Kind whyUnresolved(KeyLedger key) {
    if (key.reachedTheWire()) {
      return Kind.ACK_LOST;
    }
    for (KeyLedger ancestor = key.parent(); ancestor != null; ancestor = ancestor.parent()) {
      if (ancestor.reachedTheWire()) {
        return ancestor.isResolved() ? Kind.UNSENT_CHILD : Kind.ACK_LOST;
      }
    }
    return key.keyTree().stream().anyMatch(KeyLedger::reachedTheWire)
        ? Kind.UNSENT_PARENT
        : Kind.NEVER_SENT;
  }

  /** Adds the lines that show it. */
  Draft prove(Draft draft) {
    String number = "key " + key.number();
    KeyLedger rejected = key.rejectedAncestor();
    draft.given(sight).evidence(applied, effect.name() + " was predicted under " + number);
    switch (kind) {
      case ADDED_LATE ->
          draft.evidence(
              key.resolvedBy(), number + " was resolved, and its delegates ran for the last time");
      case NOT_REMOVED ->
          draft.evidence(
              key.resolvedBy(), number + " was resolved, and " + effect.name() + " stayed");
      case PARENT_REJECTED -> {
        KeyLedger parent = requireNonNull(rejected);
        Verdicts.prove(draft, parent)
            .evidence(
                parent.rolledBackBy(),
                "key " + parent.number() + " was rolled back, and " + effect.name() + " stayed");
      }
      default -> proveNoAck(draft, key);
    }
    return draft;
  }

  static void proveNoAck(Draft draft, KeyLedger key) {
    String number = "key " + key.number();
    draft
        .evidence(unsentWarning(key), "the engine warned that " + number + " was never sent")
        .evidence(key.sent(), number + " was sent")
        .evidence(
            key.acked(),
            "the server wrote " + number + " to the ack ring, and the client never read it")
        .evidence(
            key.caughtUpBy(),
            key.catchUp() == KeyLedger.CatchUp.DROPPED
                ? "a sweep dropped " + number + " without undoing its work"
                : key.catchUp() == KeyLedger.CatchUp.SWEPT
                    ? "only a later key's sweep caught up " + number
                    : "a relative of " + number + " caught up");
  }

  /** Completes a sentence that starts with what stayed. */
  String why() {
    return switch (kind) {
      case ADDED_LATE -> "key " + key.number() + " had already been resolved";
      case PARENT_REJECTED ->
          "the rejection of parent key "
              + requireNonNull(key.rejectedAncestor()).number()
              + " did not reach key "
              + key.number();
      case NOT_REMOVED -> "it outlived key " + key.number();
      default -> whyUnresolved(key, kind);
    };
  }

  static String whyUnresolved(KeyLedger key, Kind kind) {
    return "key "
        + key.number()
        + switch (kind) {
          case NEVER_SENT -> " was never sent to the server";
          case UNSENT_PARENT -> " was never sent, and its child's ack does not reach it";
          case UNSENT_CHILD -> " was never sent, and its parent's ack does not reach it";
          default -> " was never acknowledged";
        };
  }
}
