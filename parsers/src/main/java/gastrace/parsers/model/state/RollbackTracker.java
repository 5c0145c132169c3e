package gastrace.parsers.model.state;

import static gastrace.parsers.model.state.ValueChain.isSame;
import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.WrongFor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows each value that a key changes in a client's log, until the key settles.
 *
 * <p>Replication of an attribute without an aggregator prints nothing, and may have repaired it.
 * Only the server's stream can rule that out: a server sends a value only when it changes it.
 */
final class RollbackTracker {
  private static final int MAX_ATTRIBUTES = 4096;

  /** One attribute, as one key changed it. */
  private static final class Followed {
    final Step first;
    final Fact.Attribute firstLine;
    final ValueChain chain;
    final Set<Long> handles = new HashSet<>(2);
    float expected;
    boolean written;

    /** Whether a line off the chain had the right value, as it would after an unprinted clamp. */
    boolean mayBeRestored;

    /** A value that the server came to as well, as when both sides reset it at a respawn. */
    float agreed = Float.NaN;

    /** Whether it has been repaired, or can no longer be told from other actors' values. */
    boolean lost;

    Followed(Step first, Fact.Attribute firstLine, float before) {
      this.first = first;
      this.firstLine = firstLine;
      this.expected = before;
      this.chain = new ValueChain(before);
    }

    void onLine(Step step, Fact.Attribute line, float before) {
      boolean byEffect = line.handle() != Fact.NO_HANDLE;
      boolean own = step.key() == first.key() || handles.contains(line.handle());
      boolean chained = chain.isContinuedBy(line);
      ActiveEffect mover = step.effect();
      if (own && mover != null && mover.applied().frame() < first.event().frame()) {
        // The engine takes predicted stacks back all together, whichever keys added them.
        lost = true;
      } else if (own && chained) {
        chain.value = line.current();
        written |= !byEffect;
        if (byEffect) {
          handles.add(line.handle());
        }
      } else if (chained && written && (byEffect || step.key() != null)) {
        expected += line.current() - before;
        chain.value = line.current();
      } else {
        lost = own || chained;
        mayBeRestored |= isSame(before, expected) || isSame(line.current(), expected);
      }
    }

    /** What the server does under another player's key is about that player. */
    void onServerChange(@Nullable Step change) {
      if (change != null
          && isSame(((Fact.Attribute) change.fact()).current(), chain.value)
          && (change.key() == null || change.key().player() == first.stream().player())) {
        agreed = chain.value;
      }
    }

    double inFlightSince() {
      return first.stream().clock().unsettledSince(first.time());
    }
  }

  /** The lines of both sides about one attribute, on whichever actor. */
  private static final class Lines {
    final List<Followed> open = new ArrayList<>();
    @Nullable Step serverChange;

    /** The server's latest change, unless it must have reached the client beforehand. */
    @Nullable Step serverChangeDuring(Followed value) {
      return serverChange != null && serverChange.time() >= value.inFlightSince()
          ? serverChange
          : null;
    }
  }

  private final Match match;
  private final Outlet<UnrestoredValue> out;
  private final Map<String, Lines> attributes = new LinkedHashMap<>();
  private final Attachment<Map<Lines, Followed>> byKey = new Attachment<>();

  RollbackTracker(Model model) {
    match = model.match();
    out = model.outlet(UnrestoredValue.ALL);
    match.on(Fact.Attribute.class, StreamFilter.SERVER, this::onServerLine);
    match.on(
        Fact.Attribute.class,
        StreamFilter.CLIENTS.lacking(Capability.BASE_VALUES),
        this::onClientLine);
    match.onKeySettled(this::onKeySettled);
  }

  private Lines lines(String attribute) {
    Lines lines = attributes.computeIfAbsent(attribute, unused -> new Lines());
    Eldest.trim(attributes, MAX_ATTRIBUTES);
    return lines;
  }

  private void onServerLine(Step step, Fact.Attribute line) {
    Float before = line.previous();
    if (before == null || !isSame(before, line.current())) {
      Lines lines = lines(line.attribute());
      lines.serverChange = step;
      for (Followed value : lines.open) {
        value.onServerChange(step);
      }
    }
  }

  private void onClientLine(Step step, Fact.Attribute line) {
    Float before = line.previous();
    if (before == null) {
      return;
    }
    Lines lines = lines(line.attribute());
    KeyLedger key = step.key();
    if (key != null && !key.isResolved()) {
      Map<Lines, Followed> ofKey = byKey.getOrNew(key, () -> new LinkedHashMap<>(2));
      if (!ofKey.containsKey(lines)) {
        Followed value = new Followed(step, line, before);
        ofKey.put(lines, value);
        lines.open.add(value);
      }
    }
    for (int i = lines.open.size() - 1; i >= 0; i--) {
      Followed value = lines.open.get(i);
      if (value.first.stream() == step.stream()) {
        value.onLine(step, line, before);
        value.onServerChange(lines.serverChangeDuring(value));
        if (value.lost) {
          lines.open.remove(i);
        }
      }
    }
  }

  private void onKeySettled(KeyLedger key) {
    Map<Lines, Followed> ofKey = byKey.remove(key);
    if (ofKey != null) {
      ofKey.forEach(
          (lines, value) -> {
            lines.open.remove(value);
            judge(key, value, lines.serverChangeDuring(value));
          });
    }
  }

  private void judge(KeyLedger key, Followed value, @Nullable Step serverChange) {
    Step rollback = key.rolledBackBy();
    StreamState client = value.first.stream();
    float left = value.chain.value;
    if (rollback == null
        || value.lost
        || Float.isNaN(left - value.expected)
        || isSame(left, value.expected)
        || isSame(left, value.agreed)
        || value.handles.stream().anyMatch(handle -> client.world().effect(handle) != null)) {
      return;
    }
    double due = client.clock().settledAt(rollback.time());
    boolean confirmed =
        value.written
            && !value.mayBeRestored
            && serverChange == null
            && key.player().isAligned()
            && serverWouldShowChange(client, value.inFlightSince(), due);
    Completeness basis = client.completeness(EventCategory.EFFECTS, value.first.time(), due);
    out.publish(
        new UnrestoredValue(
            value.firstLine.attribute(),
            key,
            value.first,
            requireNonNull(value.firstLine.previous()),
            value.firstLine.current(),
            left,
            value.expected,
            value.written,
            serverChange,
            confirmed,
            confirmed ? WrongFor.atLeast(due - rollback.time()) : null,
            confirmed ? basis : basis.worse(Completeness.UNCERTAIN)));
  }

  private boolean serverWouldShowChange(StreamState client, double from, double to) {
    StreamState server = match.server();
    return server != null
        && server.isTimed()
        && client.isTimed()
        && client.shows(Capability.EFFECT_KEYS)
        && server.completenessOfChanges(from, to) == Completeness.COMPLETE;
  }
}
