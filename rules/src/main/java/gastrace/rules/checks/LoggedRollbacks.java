package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds, in a client's log, a value that a rejected key changed and did not give back. The lines
 * name no actor, so a value is followed from each line's new value to the next one's old value.
 *
 * <p>Replication of an attribute without an aggregator prints nothing, and may have repaired it.
 * Only the server's stream can rule that out: a server sends a value only when it changes it.
 */
final class LoggedRollbacks {
  /** Logs print two decimals. */
  private static final float PRINTED = 0.011f;

  private static final int MAX_ATTRIBUTES = 4096;

  private static final class Trail {
    final Step first;
    final Set<Long> handles = new HashSet<>(2);
    float expected;
    float value;

    /** Whether a line changed it with no effect to explain that. */
    boolean written;

    /** Whether a line off the chain had the right value, as it would after an unprinted clamp. */
    boolean mayBeRestored;

    /** A value that the server came to as well, as when both sides reset it at a respawn. */
    float agreed = Float.NaN;

    boolean lost;

    Trail(Step first, float before) {
      this.first = first;
      this.expected = before;
      this.value = before;
    }
  }

  private record Name(StreamState client, String attribute) {
    // Written out, because the generated ones are slow until compiled.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Name that
          && client.equals(that.client)
          && attribute.equals(that.attribute);
    }

    @Override
    public int hashCode() {
      return 31 * attribute.hashCode() + client.index();
    }
  }

  private final RuleContext context;
  private final Map<Name, List<Trail>> open = new HashMap<>();
  private final IdentityHashMap<KeyLedger, Map<Name, Trail>> byKey = new IdentityHashMap<>();

  /** The server's latest change to each attribute, on whichever actor. */
  private final Map<String, Step> serverChanges = new LinkedHashMap<>();

  LoggedRollbacks(RuleContext context) {
    this.context = context;
  }

  void onServerValue(Step step, Fact.Attribute line) {
    Float before = line.previous();
    if (before != null && isSame(before, line.current())) {
      return;
    }
    serverChanges.put(line.attribute(), step);
    Eldest.trim(serverChanges, MAX_ATTRIBUTES);
    if (!open.isEmpty()) {
      for (StreamState client : context.match().clients()) {
        for (Trail trail : open.getOrDefault(new Name(client, line.attribute()), List.of())) {
          compare(trail, step);
        }
      }
    }
  }

  /** What the server does under another player's key is about that player. */
  private static void compare(Trail trail, Step onServer) {
    KeyLedger key = onServer.key();
    if (isSame(((Fact.Attribute) onServer.fact()).current(), trail.value)
        && (key == null || trail.first.stream().equals(key.player().client()))) {
      trail.agreed = trail.value;
    }
  }

  private static boolean isSame(float one, float other) {
    return Math.abs(one - other) <= PRINTED;
  }

  /** The server's latest change, unless it must have reached the client before the trail began. */
  private @Nullable Step serverChangeDuring(Trail trail, String attribute) {
    Step change = serverChanges.get(attribute);
    return change != null && change.time() >= inFlightSince(trail) ? change : null;
  }

  private double inFlightSince(Trail trail) {
    return trail.first.time() - context.match().settleTime(trail.first.stream());
  }

  void onClientValue(Step step, Fact.Attribute line) {
    Float before = line.previous();
    KeyLedger key = step.key();
    Name name = new Name(step.stream(), line.attribute());
    if (before == null) {
      return;
    }
    if (key != null && !key.isResolved()) {
      byKey
          .computeIfAbsent(key, unused -> new LinkedHashMap<>(2))
          .computeIfAbsent(
              name,
              unused -> {
                Trail trail = new Trail(step, before);
                open.computeIfAbsent(name, none -> new ArrayList<>()).add(trail);
                return trail;
              });
    }
    List<Trail> trails = open.get(name);
    if (trails != null) {
      trails.removeIf(trail -> !follow(trail, step, line, before));
      for (Trail trail : trails) {
        Step change = serverChangeDuring(trail, line.attribute());
        if (change != null) {
          compare(trail, change);
        }
      }
    }
  }

  /** Gives false once the value has been repaired, or can no longer be told from others. */
  private static boolean follow(Trail trail, Step step, Fact.Attribute line, float before) {
    boolean byEffect = line.handle() != Fact.NO_HANDLE;
    boolean own = step.key() == trail.first.key() || trail.handles.contains(line.handle());
    boolean chained = isSame(before, trail.value);
    ActiveEffect mover = step.effect();
    if (own && mover != null && mover.applied().frame() < trail.first.event().frame()) {
      // The engine takes predicted stacks back all together, whichever keys added them.
      trail.lost = true;
    } else if (own && chained) {
      trail.value = line.current();
      trail.written |= !byEffect;
      if (byEffect) {
        trail.handles.add(line.handle());
      }
    } else if (chained && trail.written && (byEffect || step.key() != null)) {
      trail.expected += line.current() - before;
      trail.value = line.current();
    } else {
      trail.lost = own || chained;
      trail.mayBeRestored |=
          isSame(before, trail.expected) || isSame(line.current(), trail.expected);
    }
    return !trail.lost;
  }

  void onKeySettled(KeyLedger key) {
    Map<Name, Trail> trails = byKey.isEmpty() ? null : byKey.remove(key);
    if (trails != null) {
      trails.forEach(
          (name, trail) -> {
            open.computeIfPresent(
                name,
                (same, list) -> {
                  list.remove(trail);
                  return list.isEmpty() ? null : list;
                });
            judge(key, name, trail);
          });
    }
  }

  private void judge(KeyLedger key, Name name, Trail trail) {
    Step rollback = key.rolledBackBy();
    if (rollback == null
        || trail.lost
        || !(Math.abs(trail.value - trail.expected) > PRINTED)
        || isSame(trail.value, trail.agreed)) {
      return;
    }
    for (long handle : trail.handles) {
      if (name.client().world().effect(handle) != null) {
        return;
      }
    }
    Fact.Attribute first = (Fact.Attribute) trail.first.fact();
    String value = Words.value(trail.value);
    double settledAt = rollback.time() + context.match().settleTime(key.player());
    Step serverChange = serverChangeDuring(trail, name.attribute());
    boolean confirmed =
        trail.written
            && !trail.mayBeRestored
            && serverChange == null
            && serverWouldShowChange(key, trail, settledAt);
    Draft draft =
        context
            .report(
                trail.written ? PhantomAttribute.WROTE_BASE : PhantomAttribute.CALLBACK_WROTE_BASE,
                name.attribute(),
                trail.first)
            .given(name.client().completeness(EventCategory.EFFECTS, trail.first.time(), settledAt))
            .suspectedIf(!confirmed)
            .evidence(
                serverChange,
                "the server changed "
                    + name.attribute()
                    + " on some actor, which may have repaired it")
            .evidence(
                trail.first,
                name.attribute()
                    + " went from "
                    + Words.value(requireNonNull(first.previous()))
                    + " to "
                    + Words.value(first.current())
                    + " under key "
                    + key.number()
                    + (trail.written ? ", and no effect explains it" : ""))
            .evidence(
                rollback,
                "key "
                    + key.number()
                    + " was rolled back, and "
                    + (confirmed
                        ? "neither side changed " + name.attribute() + " meanwhile"
                        : "no line restores the value"));
    if (key.serverVerdict() != null) {
      Verdicts.prove(draft, key);
    }
    draft.submit(
        name.attribute()
            + (confirmed ? " stayed at " : " seems to have stayed at ")
            + value
            + " on "
            + name.client().name()
            + " after a rollback, where it should be "
            + Words.value(trail.expected));
  }

  private boolean serverWouldShowChange(KeyLedger key, Trail trail, double until) {
    StreamState client = trail.first.stream();
    StreamState server = context.match().server();
    return server != null
        && server.isTimed()
        && client.isTimed()
        && key.player().isAligned()
        && new Sides(client, server).keysAreLogged().isFull()
        && server.sightOfChanges(inFlightSince(trail), until) == Completeness.COMPLETE;
  }
}
