package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.ModOp;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.Words;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares a capture's attributes between each client and the server, once both have been steady.
 */
final class SettledValues {
  /**
   * Where the client did nothing to the value, a late update is likelier, so the wait is longer.
   */
  private static final double PATIENCE = 1.5;

  private final RuleContext context;
  private final Match match;
  private final IdentityHashMap<AttributeState, ValueHistory> histories = new IdentityHashMap<>();

  /** The actors on which a client has predicted or written a value. */
  private final Set<ActorState> touched = Collections.newSetFromMap(new IdentityHashMap<>());

  private int departures;

  SettledValues(RuleContext context) {
    this.context = context;
    this.match = context.match();
  }

  void onStep(Step step) {
    Fact fact = step.fact();
    if (fact instanceof Fact.Attribute value) {
      ValueHistory history = history(step.stream(), step.event().actor(), value.attribute(), true);
      if (history != null) {
        Float before = history.base();
        history.observe(step, value);
        if (before != null && history.isGuessedReceipt(step) && isUnsent(history, step, before)) {
          // The two clocks are not exactly aligned, so the server's change may be yet to come.
          match.schedule(
              step.time() + match.settleTime(step.stream()) / 2,
              () -> takeAsWrite(history, step, before));
        }
        if (!history.writes.isEmpty()) {
          touched.add(history.actor);
        }
        arm(history, step.time() + match.settleTime(step.stream()));
      }
    } else if (fact instanceof Fact.EffectApplied applied
        && applied.origin() == Origin.PREDICTED
        && applied.mods() != null) {
      for (Modifier mod : applied.mods()) {
        ValueHistory history = history(step.stream(), step.event().actor(), mod.attribute(), true);
        if (history != null) {
          history.predicted = step;
          touched.add(history.actor);
        }
      }
    } else if (fact instanceof Fact.ActorGone && ++departures > histories.size() / 32) {
      departures = 0;
      histories.values().removeIf(history -> history.actor.isGone());
      touched.removeIf(ActorState::isGone);
    }
  }

  /** A recorder calls every change during receipt replicated, even one that an OnRep makes. */
  private boolean isUnsent(ValueHistory client, Step receipt, float before) {
    StreamState server = match.server();
    ValueHistory theirs =
        server == null ? null : history(server, client.actor.id(), client.state.name(), false);
    double since = receipt.time() - match.settleTime(client.side);
    return theirs != null
        && theirs.state.cannotHaveSent(
            requireNonNull(((Fact.Attribute) receipt.fact()).base()), before, since)
        && theirs.side.completeness(EventCategory.ATTRIBUTES, since, match.now())
            == Completeness.COMPLETE;
  }

  private void takeAsWrite(ValueHistory client, Step receipt, float before) {
    if (client.baseChangedBy == receipt
        && requireNonNull(client.side.player()).hasTimedKey()
        && isUnsent(client, receipt, before)) {
      client.writes.add(receipt);
      touched.add(client.actor);
      arm(client, match.now());
    }
  }

  private @Nullable ValueHistory history(
      StreamState stream, @Nullable String actorId, String attribute, boolean create) {
    ActorState actor = actorId == null ? null : stream.world().actor(actorId);
    AttributeState state = actor == null ? null : actor.attribute(attribute);
    if (actor == null || state == null) {
      return null;
    }
    ValueHistory history = histories.get(state);
    if (history == null && create) {
      history = new ValueHistory(stream, actor, state);
      histories.put(state, history);
    }
    return history;
  }

  private void arm(ValueHistory history, double at) {
    if (!history.armed && (!history.side.isClient() || isJudged(history))) {
      history.armed = true;
      match.schedule(at, () -> wake(history));
    }
  }

  /**
   * Other players' values lag, sleep and are withheld by design, unless this client has touched
   * them. A property that is not marked for replication is each machine's own, unless predicted.
   */
  private static boolean isJudged(ValueHistory client) {
    return client.predicted != null
        || (client.state.replicates()
            && (!client.writes.isEmpty() || client.side.owns(client.actor.id())));
  }

  private void wake(ValueHistory history) {
    history.armed = false;
    if (history.side.isClient()) {
      compare(history);
      return;
    }
    String actor = history.actor.id();
    for (StreamState client : match.clients()) {
      ValueHistory theirs =
          client.owns(actor) || touched.contains(client.world().actor(actor))
              ? history(client, actor, history.state.name(), false)
              : null;
      if (theirs != null && !theirs.armed && isJudged(theirs)) {
        compare(theirs);
      }
    }
  }

  private void compare(ValueHistory client) {
    StreamState serverSide = match.server();
    ValueHistory server =
        serverSide == null || client.actor.isGone()
            ? null
            : history(serverSide, client.actor.id(), client.state.name(), false);
    if (client.last == null
        || client.actor.isGone()
        || client.side.hasLost(client.actor.id())
        || !client.side.isTimed()) {
      return;
    }
    double settle = match.settleTime(client.side);
    if (server == null || server.last == null || !server.side.isTimed()) {
      suspectWrites(client, settle);
      return;
    }
    if (differ(client.base(), server.base())) {
      compareBases(client, server, settle);
      return;
    }
    client.writes.clear();
    client.behindSince = Double.NaN;
    // A predicted modifier is either in flight or a leftover, which is reported as that.
    if (differ(client.current(), server.current()) && !client.hasPredictedModifier()) {
      double due = Math.max(client.modifiedAt, server.modifiedAt) + PATIENCE * settle;
      if (hasCome(due, client)) {
        report(client, server, explainCurrent(client, server), null, due);
      }
    }
  }

  private void compareBases(ValueHistory client, ValueHistory server, double settle) {
    double steadySince = Math.max(client.baseChangedAt, server.baseChangedAt);
    if (client.writes.isEmpty()) {
      client.behindSince = Double.isNaN(client.behindSince) ? match.now() : client.behindSince;
      // A value that is never sent is wrong however busy it is on the server.
      double due =
          (client.received ? steadySince : Math.min(steadySince, client.behindSince + settle))
              + PATIENCE * settle;
      boolean lagging = client.received && !client.side.owns(client.actor.id());
      if (!lagging && !client.explained && hasCome(due, client)) {
        report(
            client,
            server,
            client.received ? PhantomAttribute.UNKNOWN : PhantomAttribute.NOT_REPLICATED,
            null,
            due);
      }
      return;
    }
    for (Step write : client.writes) {
      KeyLedger key = write.key();
      Step resolved = key == null ? null : key.resolvedBy();
      steadySince =
          Math.max(
              steadySince,
              resolved != null
                  ? resolved.time()
                  : key != null && !key.isSettled() ? match.now() : steadySince);
    }
    if (hasCome(steadySince + settle, client)) {
      reportWrites(client, server, steadySince + settle);
    }
  }

  /**
   * Without the server's value, a base that a rejected key wrote and nothing has touched since is
   * still telling.
   */
  private void suspectWrites(ValueHistory client, double settle) {
    Step write = client.writes.isEmpty() ? null : client.writes.get(client.writes.size() - 1);
    KeyLedger key = write == null ? null : write.key();
    Step rollback = key == null ? null : key.rolledBackBy();
    if (write == null
        || key == null
        || (rollback == null && key.isSettled())
        || !hasCome((rollback == null ? match.now() : rollback.time()) + settle, client)
        || rollback == null) {
      return;
    }
    client.writes.clear();
    String value = Words.value(requireNonNull(((Fact.Attribute) write.fact()).base()));
    Draft draft =
        context
            .report(PhantomAttribute.WROTE_BASE, client.state.name(), write)
            .suspectedIf(true)
            .given(
                client.side.completeness(
                    EventCategory.ATTRIBUTES, write.time(), rollback.time() + settle))
            .evidence(
                write, "the client set the base value to " + value + " under key " + key.number())
            .evidence(
                rollback,
                "key " + key.number() + " was rolled back, which does not undo a base value");
    draft.submit(
        client.state.name()
            + " stayed at "
            + value
            + " on "
            + client.side.name()
            + " after a rollback, and the input does not show the server's value");
  }

  private boolean hasCome(double due, ValueHistory client) {
    if (due > match.now()) {
      arm(client, due);
    }
    return due <= match.now();
  }

  private void reportWrites(ValueHistory client, ValueHistory server, double due) {
    List<Step> blamed =
        client.writes.stream()
            .filter(write -> write.key() != null && Verdicts.isRefused(write.key()))
            .toList();
    if (blamed.isEmpty()) {
      Step last = client.writes.get(client.writes.size() - 1);
      blamed =
          List.of(
              client.writes.stream()
                  .filter(write -> write.key() != null)
                  .reduce((earlier, later) -> later)
                  .orElse(last));
    }
    for (Step write : blamed) {
      Step undone = write.key() == null ? null : write.key().resolvedBy();
      boolean callback =
          undone != null
              && client.writes.stream()
                  .anyMatch(other -> other != write && other.inFrameOf(undone));
      report(
          client,
          server,
          callback ? PhantomAttribute.CALLBACK_WROTE_BASE : PhantomAttribute.WROTE_BASE,
          write,
          due);
    }
    client.writes.clear();
    client.explained = true;
  }

  private Cause explainCurrent(ValueHistory client, ValueHistory server) {
    Float rebuilt = client.state.rebuilt();
    if (!client.received && client.state.isPlainFloat() && client.predicted == null) {
      return PhantomAttribute.NOT_REPLICATED;
    } else if (client.state.isPlainFloat()) {
      return PhantomAttribute.PLAIN_FLOAT;
    } else if (!differ(rebuilt, server.current()) && rebuilt != null) {
      return server.state.aggregator().mods().stream()
                  .filter(mod -> mod.op() == ModOp.OVERRIDE)
                  .count()
              > 1
          ? PhantomAttribute.EVALUATED_DIFFERENTLY
          : PhantomAttribute.STALE_AGGREGATOR;
    }
    return client.state.aggregator().mods().size() < server.state.aggregator().mods().size()
        ? PhantomAttribute.SERVER_ONLY_MODIFIERS
        : PhantomAttribute.EVALUATED_DIFFERENTLY;
  }

  private void report(
      ValueHistory client, ValueHistory server, Cause cause, @Nullable Step write, double due) {
    Step seen = requireNonNull(client.last);
    Step truth = requireNonNull(server.last);
    Step blamed = write != null ? write : client.predicted;
    KeyLedger key = blamed == null ? null : blamed.key();
    if ((write == null || key == null) && !client.isFirstReport(cause)) {
      return;
    }
    String attribute = client.state.name();
    boolean byBase =
        differ(client.base(), server.base()) && !differ(client.current(), server.current());
    String ours = Words.value(requireNonNull(byBase ? client.base() : client.current()));
    String theirs = Words.value(requireNonNull(byBase ? server.base() : server.current()));
    Draft draft =
        context
            .report(cause, attribute, blamed != null ? blamed : seen)
            .on(key)
            .given(client.side.completeness(EventCategory.ATTRIBUTES, seen.time(), due))
            .given(server.side.completeness(EventCategory.ATTRIBUTES, truth.time(), due))
            // A client that has heard nothing since may simply be cut off.
            .suspectedIf(
                write == null && client.side.lastReceiptAt() < server.changedAt && client.received)
            .suspectedIf(key == null && !requireNonNull(client.side.player()).isAligned())
            .suspectedIf(!client.actor.isDeclared())
            .evidence(truth, "the server had " + theirs);
    if (write != null) {
      draft.evidence(
          write,
          "the client set the base value to "
              + Words.value(requireNonNull(((Fact.Attribute) write.fact()).base()))
              + (key == null ? "" : " under key " + key.number()));
    } else if (blamed != null) {
      draft.evidence(
          blamed,
          ((Fact.EffectApplied) blamed.fact()).effect()
              + " was predicted"
              + (key == null ? "" : " under key " + key.number()));
    }
    if (key != null) {
      Verdicts.prove(draft, key)
          .evidence(
              key.resolvedBy(),
              "key "
                  + key.number()
                  + (key.resolvedBy() == key.rolledBackBy() ? " was rolled back" : " caught up")
                  + (write == null ? "" : ", which does not undo a base value"));
    }
    draft
        .evidence(seen == write ? null : seen, "the client was left with " + ours)
        .submit(
            (byBase ? "The base of " : "")
                + attribute
                + " stayed at "
                + ours
                + " on "
                + client.side.name()
                + " while the server had "
                + theirs);
  }

  private boolean differ(@Nullable Float one, @Nullable Float other) {
    return one != null && other != null && !context.settings().agree(one, other);
  }
}
