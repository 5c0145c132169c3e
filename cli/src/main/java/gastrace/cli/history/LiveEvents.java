package gastrace.cli.history;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.cue.CueDelivery;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Passes on a match's events as the history would show them, without keeping the match. Each is
 * held back until it has settled, because later events name its key's ability and its cue's route.
 */
public final class LiveEvents {
  private static final int MAX_HELD = 1 << 15;
  private static final int MAX_REMEMBERED = 1 << 13;
  private static final double TICK = 0.25;

  /** Takes the events in match order. */
  public interface Reader {
    void read(LiveEvent event);

    /** Every event before this time has been read. It is infinite at the end of the match. */
    default void reached(double time) {}

    /** The next time that it needs to hear of. */
    default double waitsUntil() {
      return Double.POSITIVE_INFINITY;
    }
  }

  private record KeyName(@Nullable String player, int number) {}

  private final Match match;
  private final boolean routes;
  private final Reader reader;
  private final Map<Step, LiveEvent> held = new LinkedHashMap<>();
  private final Map<ActiveEffect, KeyLedger> effectKeys = new LinkedHashMap<>();
  private final Map<KeyName, String> settledAbilities = new LinkedHashMap<>();
  private final Map<ActorState, String> owners = new WeakHashMap<>();
  private double nextTick = Double.POSITIVE_INFINITY;

  private LiveEvents(Match match, boolean routes, Reader reader) {
    this.match = match;
    this.routes = routes;
    this.reader = reader;
  }

  /** {@code routes} waits longer, until each cue's play has been matched to its source. */
  public static void subscribe(Model model, Set<EventKind> kinds, boolean routes, Reader reader) {
    Match match = model.match();
    LiveEvents feed = new LiveEvents(match, routes, reader);
    match.on(Fact.ActorDeclared.class, (step, declared) -> feed.noteOwner(step, declared.owner()));
    match.onKeySettled(feed::noteAbility);
    if (kinds.contains(EventKind.EFFECT_REMOVED)) {
      match.on(Fact.EffectApplied.class, (step, applied) -> feed.noteKeyOfEffect(step));
    }
    kinds.stream()
        .map(EventKind::fact)
        .distinct()
        .forEach(fact -> match.on(fact, (step, unused) -> feed.hold(step)));
    if (routes) {
      model.on(CueDelivery.Source.ALL, feed::link);
    }
    match.onEnd(() -> feed.release(Double.POSITIVE_INFINITY));
  }

  Match match() {
    return match;
  }

  /** An actor that has lost its player still counts as that player's. */
  @Nullable String ownerOf(Step step) {
    return step.event().actor() == null ? null : owners.get(step.actor());
  }

  @Nullable String abilityOf(KeyLedger key) {
    KeyLedger named = key.ability() != null ? key : key.activation();
    String remembered = key.wasEvicted() ? settledAbilities.get(nameOf(key)) : null;
    return remembered != null || named == null ? remembered : named.ability();
  }

  private static KeyName nameOf(KeyLedger key) {
    return new KeyName(key.id().player(), key.number());
  }

  private void noteOwner(Step step, @Nullable String owner) {
    if (owner != null) {
      owners.put(step.actor(), owner);
    }
  }

  /** The end of a long ability comes after its ledger has been let go. */
  private void noteAbility(KeyLedger key) {
    String ability = abilityOf(key);
    settledAbilities.remove(nameOf(key));
    if (ability != null) {
      settledAbilities.put(nameOf(key), ability);
      Eldest.trim(settledAbilities, MAX_REMEMBERED);
    }
  }

  private void noteKeyOfEffect(Step step) {
    if (step.effect() != null && step.key() != null) {
      effectKeys.put(step.effect(), step.key());
      Eldest.trim(effectKeys, MAX_REMEMBERED);
    }
  }

  private void hold(Step step) {
    KeyLedger applied =
        step.fact() instanceof Fact.EffectRemoved ? effectKeys.remove(step.effect()) : null;
    held.put(step, new LiveEvent(this, step, applied != null ? applied : step.key()));
    if (held.size() > MAX_HELD) {
      releaseFirst();
    }
    tickAfter(step.time());
  }

  private void link(CueDelivery.Source link) {
    LiveEvent play = held.get(link.play());
    if (play != null && link.source() != null) {
      play.cause = new LiveEvent(this, link.source(), link.source().key());
    }
  }

  private double delay() {
    return routes ? match.timing().memory() : match.timing().longestSettle();
  }

  private void tickAfter(double time) {
    double at = Math.max(time + delay(), Math.nextUp(match.now())) + TICK;
    if (at < nextTick) {
      nextTick = at;
      match.schedule(at, () -> tick(at));
    }
  }

  private void tick(double at) {
    if (at == nextTick) {
      nextTick = Double.POSITIVE_INFINITY;
      release(match.now() - delay());
      held.keySet().stream().findFirst().ifPresent(step -> tickAfter(step.time()));
      tickAfter(reader.waitsUntil());
    }
  }

  private void release(double until) {
    while (!held.isEmpty() && held.keySet().iterator().next().time() <= until) {
      releaseFirst();
    }
    reader.reached(until);
  }

  private void releaseFirst() {
    Iterator<LiveEvent> events = held.values().iterator();
    LiveEvent first = events.next();
    events.remove();
    reader.read(first);
  }
}
