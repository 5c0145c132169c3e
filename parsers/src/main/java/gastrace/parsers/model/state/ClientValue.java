package gastrace.parsers.model.state;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.Aggregator;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.ModOp;
import gastrace.parsers.event.ValueCause;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Player;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.WrongFor;
import gastrace.parsers.model.state.ValueMismatch.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One attribute on a client, which is compared with the server's once both have been steady. */
final class ClientValue extends ValueHistory {
  private static final int KEPT_WRITES = 32;

  /** Its own changes to the base since the server last set it. */
  private List<Step> writes = List.of();

  /** Kinds that lie in the game's setup, and so would recur with every key. */
  private Set<Kind> published = Set.of();

  private @Nullable Step last;
  private @Nullable Step predicted;
  private @Nullable Step baseChangedBy;

  /** When its base was first seen to differ, since it last changed; else NaN. */
  private double behindSince = Double.NaN;

  /** Null until it is first compared. */
  private @Nullable Drift drift;

  private boolean received;

  /** Whether the base is wrong from a write that has been published. */
  private boolean explained;

  ClientValue(ValueTracker tracker, Step first, AttributeState state) {
    super(tracker, first, state);
  }

  void onPrediction(Step step) {
    predicted = step;
    tracker.touched.set(actor, true);
  }

  void onValue(Step step, Fact.Attribute value) {
    Float before = step.event().inferred().contains("cause") ? base() : null;
    boolean baseMoved = level.set(step.time(), value.base(), value.current());
    boolean setsBase = baseMoved && value.base() != null;
    if (baseMoved) {
      baseChangedBy = step;
      behindSince = Double.NaN;
    }
    if (value.cause() == ValueCause.REPLICATED) {
      received = true;
      explained = false;
      writes = List.of();
      if (setsBase && before != null) {
        doubtReceipt(step, before);
      }
    } else if (setsBase && isWrite(step, value)) {
      addWrite(step);
    }
    last = step;
    if (isJudged()) {
      compareAt(stream.clock().settledAt(step.time()));
      checkDrift(tracker.onServer(this));
    }
  }

  /** Regeneration in Tick writes at every frame, and must not crowd out a key's write. */
  private void addWrite(Step write) {
    tracker.touched.set(actor, true);
    writes = writes.isEmpty() ? new ArrayList<>(2) : writes;
    if (writes.size() == KEPT_WRITES) {
      writes.removeIf(earlier -> earlier.key() == null);
    }
    if (writes.size() < KEPT_WRITES) {
      writes.add(write);
    }
  }

  /** Only keys show that the clocks agree, without which moving values cannot be compared. */
  private void checkDrift(@Nullable ServerValue server) {
    if (server != null && player().isAligned()) {
      drift = drift == null ? new Drift(this) : drift;
      drift.check(server);
    }
  }

  private boolean isWrite(Step step, Fact.Attribute value) {
    boolean local =
        value.cause() == ValueCause.LOCAL
            || (value.cause() == ValueCause.UNKNOWN && step.key() != null);
    // A first value has none to differ from, but an effect without a handle says that it was set.
    boolean executed = predicted != null && predicted.inFrameOf(step) && predicted.effect() == null;
    return local && (last != null || executed);
  }

  /** A recorder calls every change during receipt replicated, even one that an OnRep makes. */
  private void doubtReceipt(Step receipt, float before) {
    if (!isUnsent(receipt, before)) {
      return;
    }
    // The two clocks are not exactly aligned, so the server's change may be yet to come.
    SettlingClock clock = stream.clock();
    clock.when(
        receipt.time(),
        clock.settle() / 2,
        () -> {
          if (baseChangedBy == receipt && player().hasTimedKey() && isUnsent(receipt, before)) {
            addWrite(receipt);
            compareAt(match.now());
          }
        });
  }

  private boolean isUnsent(Step receipt, float before) {
    ServerValue server = tracker.onServer(this);
    double since = stream.clock().unsettledSince(receipt.time());
    return server != null
        && server.recent.cannotHaveSent(baseOf(receipt), before, since)
        && server.stream.completeness(EventCategory.ATTRIBUTES, since, match.now())
            == Completeness.COMPLETE;
  }

  /**
   * Other players' values lag, sleep and are withheld by design, unless this client has touched
   * them. A property that is not marked for replication is each machine's own, unless predicted.
   */
  boolean isJudged() {
    return predicted != null || (state.replicates() && (!writes.isEmpty() || stream.owns(actor)));
  }

  boolean isComparable() {
    return last != null && !actor.isGone() && !stream.hasLost(actor.id()) && stream.isTimed();
  }

  @Override
  void compare() {
    if (!isComparable()) {
      return;
    }
    ServerValue server = tracker.onServer(this);
    checkDrift(server);
    if (server == null || !server.stream.isTimed()) {
      suspectLastWrite();
    } else if (!differ(base(), server.base())) {
      writes = List.of();
      behindSince = Double.NaN;
      compareCurrent(server);
    } else if (writes.isEmpty()) {
      awaitUpdate(server);
    } else {
      awaitRepair(server);
    }
  }

  private void compareCurrent(ServerValue server) {
    // A predicted modifier is either in flight or a leftover, which is published as that.
    if (differ(level.current(), server.current()) && !hasPredictedModifier()) {
      double since = level.modifiersSteadySince(server.level);
      double due = stream.clock().resentAt(since);
      if (hasCome(due)) {
        publish(server, explainCurrent(server, server.current()), null, since, due);
      }
    }
  }

  private void awaitUpdate(ServerValue server) {
    behindSince = Double.isNaN(behindSince) ? match.now() : behindSince;
    double since = level.basesSteadySince(server.level);
    // A value that is never sent is wrong however busy it is on the server.
    SettlingClock clock = stream.clock();
    double due = clock.resentAt(received ? since : Math.min(since, clock.settledAt(behindSince)));
    if (isOwedUpdate() && hasCome(due)) {
      publish(
          server,
          received ? Kind.BEHIND : Kind.NEVER_RECEIVED,
          null,
          received ? since : Math.min(since, behindSince),
          due);
    }
  }

  /** Another player's value may lag, once the client has had any. */
  private boolean isOwedUpdate() {
    return !explained && (!received || stream.owns(actor));
  }

  private void awaitRepair(ServerValue server) {
    double since = level.basesSteadySince(server.level);
    double due = stream.clock().settledAt(Math.max(since, writesResolvedAt()));
    if (hasCome(due)) {
      publishWrites(server, since, due);
    }
  }

  /** When a value that has been stray since then counts. */
  double driftDueAt(double since) {
    SettlingClock clock = stream.clock();
    double due = Math.max(clock.resentAt(since), clock.settledAt(writesResolvedAt()));
    // A client may smooth a value in Tick between the server's periods, and each update ends that.
    boolean maySmooth = !writes.isEmpty() && refusedWrites().isEmpty();
    return maySmooth ? clock.after(due, Timing.LONGEST_DELAY) : due;
  }

  void publishDrift(ServerValue server, boolean ofBase, double since) {
    // A client that has heard nothing since is cut off, and not wrong.
    boolean heard = stream.lastReceiptAt() > since;
    Float base = base();
    if (ofBase && !writes.isEmpty()) {
      publishWrites(server, since, match.now());
      // The regeneration that goes on from the wrong value is no further fault.
      published.add(Kind.WRITTEN);
    } else if (ofBase && heard && isOwedUpdate()) {
      publish(server, received ? Kind.BEHIND : Kind.NEVER_RECEIVED, null, since, match.now());
    } else if (!ofBase && (heard || !writes.isEmpty())) {
      Float atSameBase = base == null ? null : server.recent.currentAt(base, tracker.tolerance);
      Kind kind = explainCurrent(server, Objects.requireNonNullElse(atSameBase, server.current()));
      // A stale aggregator would not follow the base, as a clamp or another formula does.
      boolean follows = kind == Kind.STALE_AGGREGATOR && level.currentChangedAt > since;
      publish(server, follows ? Kind.EVALUATED_DIFFERENTLY : kind, null, since, match.now());
    }
  }

  /** Now, if a write's key still awaits its answer. */
  private double writesResolvedAt() {
    double latest = Double.NEGATIVE_INFINITY;
    for (Step write : writes) {
      KeyLedger key = write.key();
      Step resolved = key == null ? null : key.resolvedBy();
      if (resolved != null) {
        latest = Math.max(latest, resolved.time());
      } else if (key != null && !key.isSettled()) {
        return match.now();
      }
    }
    return latest;
  }

  /** Without the server's value, a base that a rejected key wrote last is still telling. */
  private void suspectLastWrite() {
    Step write = writes.isEmpty() ? null : writes.get(writes.size() - 1);
    KeyLedger key = write == null ? null : write.key();
    if (write == null || key == null) {
      return;
    }
    Step rollback = key.rolledBackBy();
    double due = stream.clock().settledAt(rollback == null ? match.now() : rollback.time());
    if ((rollback != null || !key.isSettled()) && hasCome(due) && rollback != null) {
      writes = List.of();
      Completeness basis =
          stream
              .completeness(EventCategory.ATTRIBUTES, write.time(), due)
              .worse(Completeness.UNCERTAIN);
      tracker.uncheckedWrites.publish(
          new UncheckedWrite(state.name(), write, baseOf(write), key, basis));
    }
  }

  private void publishWrites(ServerValue server, double since, double due) {
    double wrongSince = Math.max(since, writesResolvedAt());
    for (Step write : blamedWrites()) {
      Step undone = write.key() == null ? null : write.key().resolvedBy();
      boolean callback =
          undone != null
              && writes.stream().anyMatch(other -> other != write && other.inFrameOf(undone));
      publish(server, callback ? Kind.WRITTEN_BY_CALLBACK : Kind.WRITTEN, write, wrongSince, due);
    }
    writes = List.of();
    explained = true;
  }

  /** Those under refused keys, else the last under any key, else the last. */
  private List<Step> blamedWrites() {
    List<Step> keyed = writes.stream().filter(write -> write.key() != null).toList();
    List<Step> refused = refusedWrites();
    List<Step> rest = keyed.isEmpty() ? writes : keyed;
    return refused.isEmpty() ? List.of(rest.get(rest.size() - 1)) : refused;
  }

  private List<Step> refusedWrites() {
    return writes.stream().filter(write -> write.key() != null && write.key().isRefused()).toList();
  }

  private Kind explainCurrent(ServerValue server, float right) {
    Float rebuilt = state.rebuilt();
    List<Aggregator.Mod> theirs = server.state.aggregator().mods();
    if (state.isPlainFloat()) {
      return !received && predicted == null ? Kind.NEVER_RECEIVED : Kind.PLAIN_FLOAT;
    } else if (rebuilt != null && !differ(rebuilt, right)) {
      // Of several Overrides the first wins, and their order is each machine's own.
      long overrides = theirs.stream().filter(mod -> mod.op() == ModOp.OVERRIDE).count();
      return overrides > 1 ? Kind.EVALUATED_DIFFERENTLY : Kind.STALE_AGGREGATOR;
    }
    return state.aggregator().mods().size() < theirs.size()
        ? Kind.FEWER_MODIFIERS
        : Kind.EVALUATED_DIFFERENTLY;
  }

  private void publish(
      ServerValue server, Kind kind, @Nullable Step write, double since, double due) {
    if (drift != null) {
      drift.published = true;
    }
    Step seen = requireNonNull(last);
    Step blamed = write != null ? write : predicted;
    boolean keyed = blamed != null && blamed.key() != null;
    published = published.isEmpty() ? EnumSet.noneOf(Kind.class) : published;
    if ((write == null || !keyed) && !published.add(kind)) {
      return;
    }
    boolean mayBeCutOff =
        write == null && received && stream.lastReceiptAt() < server.level.changedAt();
    boolean guessed = mayBeCutOff || (!keyed && !player().isAligned()) || !actor.isDeclared();
    Completeness basis =
        stream
            .completeness(EventCategory.ATTRIBUTES, seen.time(), due)
            .worse(server.stream.completeness(EventCategory.ATTRIBUTES, server.last.time(), due))
            .worse(guessed ? Completeness.UNCERTAIN : Completeness.COMPLETE);
    boolean ofBase = differ(base(), server.base()) && !differ(level.current(), server.current());
    float ours = requireNonNull(ofBase ? base() : level.current());
    float theirs = ofBase ? requireNonNull(server.base()) : server.current();
    tracker.mismatches.publish(
        new ValueMismatch(
            kind,
            state.name(),
            seen,
            server.last,
            ofBase,
            ours,
            theirs,
            blamed,
            WrongFor.atLeast(due - since),
            basis));
  }

  boolean hasPredictedModifier() {
    for (ActiveEffect effect : actor.effects()) {
      if (effect.isPredicted()
          && effect.fact().mods() == null
          && state.name().equals(effect.movedAttribute())) {
        return true;
      }
    }
    return state.aggregator().hasPrediction();
  }

  private boolean differ(@Nullable Float one, @Nullable Float other) {
    return tracker.tolerance.differ(one, other);
  }

  private Player player() {
    return requireNonNull(stream.player());
  }

  private static float baseOf(Step value) {
    return requireNonNull(((Fact.Attribute) value.fact()).base());
  }
}
