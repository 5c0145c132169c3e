package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Family;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Participant;
import gastrace.parsers.ledger.Step;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.RuleContext;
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
 */
final class LoggedRollbacks {
  /** Logs print two decimals. */
  private static final float PRINTED = 0.011f;

  private static final class Trail {
    final Step first;
    final Set<Long> handles = new HashSet<>(2);
    float expected;
    float value;

    /** Whether a line changed it with no effect to explain that. */
    boolean written;

    boolean lost;

    Trail(Step first, float before) {
      this.first = first;
      this.expected = before;
      this.value = before;
    }
  }

  private record Name(Participant client, String attribute) {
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

  LoggedRollbacks(RuleContext context) {
    this.context = context;
  }

  void onValue(Step step, Fact.Attribute line) {
    Float before = line.previous();
    KeyLedger key = step.key();
    Name name = new Name(step.side(), line.attribute());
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
    }
  }

  /** Gives false once the value has been repaired, or can no longer be told from others. */
  private static boolean follow(Trail trail, Step step, Fact.Attribute line, float before) {
    boolean byEffect = line.handle() != Fact.NO_HANDLE;
    boolean own = step.key() == trail.first.key() || trail.handles.contains(line.handle());
    boolean chained = Math.abs(before - trail.value) <= PRINTED;
    if (own && chained) {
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
    if (rollback == null || trail.lost || !(Math.abs(trail.value - trail.expected) > PRINTED)) {
      return;
    }
    for (long handle : trail.handles) {
      if (name.client().world().effect(handle) != null) {
        return;
      }
    }
    Fact.Attribute first = (Fact.Attribute) trail.first.fact();
    String value = Words.value(trail.value);
    Draft draft =
        context
            .report(
                trail.written ? PhantomAttribute.WROTE_BASE : PhantomAttribute.CALLBACK_WROTE_BASE,
                name.attribute(),
                trail.first)
            .given(
                name.client()
                    .sight(
                        Family.EFFECTS,
                        trail.first.time(),
                        rollback.time() + context.match().settleTime(key.player())))
            // Replication of an attribute without an aggregator prints nothing, and may have
            // repaired it.
            .suspectedIf(true)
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
                "key " + key.number() + " was rolled back, and no line restores the value");
    if (key.serverVerdict() != null) {
      Verdicts.prove(draft, key);
    }
    draft.submit(
        name.attribute()
            + " seems to have stayed at "
            + value
            + " on "
            + name.client().name()
            + " after a rollback, where it should be "
            + Words.value(trail.expected));
  }
}
