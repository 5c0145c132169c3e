package gastrace.parsers.model.ability;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Policy;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pairs each side's activations with their ends, and with the other side's under the same key. */
public final class RunTracker {
  private static final int MAX_OVERLAP = 16;
  private static final int MAX_ABILITIES = 1024;

  /** The runs of one ability on one actor. */
  private static final class Slot {
    final Deque<AbilityRun> open = new ArrayDeque<>(2);
    @Nullable AbilityRun lastEnded;

    /** On a client, the server's twin of the latest run that has one. */
    @Nullable AbilityRun lastOnServer;

    /** Whether two have run at once, which an ability that is instanced per actor cannot. */
    boolean overlaps;
  }

  private final Attachment<Map<String, Slot>> slots = new Attachment<>();
  private final IdentityHashMap<KeyLedger, AbilityRun> unpaired = new IdentityHashMap<>();
  private final Outlet<RunEnd> ends;

  RunTracker(Model model) {
    ends = model.outlet(RunEnd.ALL);
    model.on(Fact.AbilityActivated.class, this::onActivated);
    model.on(Fact.AbilityEnded.class, this::onEnded);
    model.on(Fact.EffectRemoved.class, StreamFilter.CLIENTS, this::onEffectRemoved);
    model.match().onKeySettled(unpaired::remove);
  }

  /** Call it before subscribing to steps, so that the tracker has seen each step first. */
  public static RunTracker of(Model model) {
    return model.tracker(RunTracker.class, RunTracker::new);
  }

  /** Whether both sides' streams say when each of their runs ends. */
  static boolean showsEnds(StreamState client, @Nullable StreamState server) {
    return client.shows(Capability.ABILITY_ENDS) && !client.sharesLogWith(server);
  }

  private void onActivated(Step step, Fact.AbilityActivated activated) {
    AbilityRun run = new AbilityRun(step, activated.ability());
    Map<String, Slot> byAbility = slots.getOrNew(step.actor(), LinkedHashMap::new);
    Slot slot = byAbility.computeIfAbsent(run.ability, unused -> new Slot());
    Eldest.trim(byAbility, MAX_ABILITIES);
    slot.overlaps |= !slot.open.isEmpty();
    if (slot.open.size() == MAX_OVERLAP) {
      slot.open.removeFirst().unsure = true;
    }
    slot.open.addLast(run);
    KeyLedger key = step.key();
    AbilityRun first = key == null || step.ambiguous() ? null : unpaired.putIfAbsent(key, run);
    if (first != null
        && first.start.onClient() != step.onClient()
        && AssetNames.mayBeOneClass(first.ability, run.ability)) {
      unpaired.remove(key);
      first.twin = run;
      run.twin = first;
      Slot onClient = slotOnClient(key);
      if (onClient != null) {
        onClient.lastOnServer = step.onClient() ? first : run;
      }
    }
  }

  private void onEnded(Step step, Fact.AbilityEnded ended) {
    if (ended.ability() == null) {
      open(step).forEach(run -> run.unsure = true);
    }
    Slot slot = slot(step, ended.ability());
    AbilityRun run = slot == null ? null : end(step, slot);
    ends.publish(new RunEnd(run, step));
    if (run != null && run.end != step) {
      run.unsure = true;
    }
  }

  /** Gives the run that the step ends, or has ended before under the same key. */
  private static @Nullable AbilityRun end(Step step, Slot slot) {
    boolean namesKey = step.event().hasClientKey() && !step.hasInferredKey();
    if (slot.open.isEmpty()) {
      return namesKey && slot.lastEnded != null && isUnder(slot.lastEnded, step)
          ? slot.lastEnded
          : null;
    }
    AbilityRun run = endedBy(step, slot.open);
    if (namesKey ? !isUnder(run, step) : slot.open.size() > 1) {
      slot.open.forEach(each -> each.unsure = true);
    }
    slot.open.remove(run);
    slot.lastEnded = run;
    run.end = step;
    return run;
  }

  /** The oldest run under the end's key, or else the oldest. */
  private static AbilityRun endedBy(Step end, Deque<AbilityRun> open) {
    for (AbilityRun run : open) {
      if (isUnder(run, end)) {
        return run;
      }
    }
    return open.getFirst();
  }

  private static boolean isUnder(AbilityRun run, Step end) {
    return run.start.event().key() == end.event().key()
        && run.start.event().serverKey() == end.event().serverKey();
  }

  private void onEffectRemoved(Step step, Fact.EffectRemoved unused) {
    ActiveEffect effect = step.effect();
    KeyLedger key = step.key();
    if (key == null
        || effect == null
        || !effect.isPredicted()
        || effect.fact().policy() == Policy.INSTANT) {
      return;
    }
    KeyLedger activation = key.activation();
    Slot slot = slotOnClient(activation);
    if (slot == null) {
      return;
    }
    for (AbilityRun run : slot.open) {
      if (run.start.key() == activation) {
        run.predictionRemoved = step;
      }
    }
    // A hook may hear of the removal after the task that ended the ability has.
    AbilityRun ended = slot.lastEnded;
    if (ended != null && ended.start.key() == activation && ended.endingRemoval() == null) {
      ended.predictionRemoved = step;
    }
  }

  private @Nullable Slot slot(@Nullable Step ofActor, @Nullable String ability) {
    Map<String, Slot> byAbility = ofActor == null ? null : slots.get(ofActor.actor());
    return byAbility == null ? null : byAbility.get(ability);
  }

  private @Nullable Slot slotOnClient(@Nullable KeyLedger key) {
    return key == null ? null : slot(key.activated(), key.ability());
  }

  /** The server's run of the same ability that was still going when it refused another. */
  @Nullable AbilityRun blocking(Step refusal) {
    if (refusal.onClient()
        || refusal.ambiguous()
        || !(refusal.fact() instanceof Fact.AbilityRejected rejected)) {
      return null;
    }
    KeyLedger key = refusal.key();
    StreamState client = key == null ? null : key.player().client();
    Slot onClient = slotOnClient(key);
    // The server's line may name no actor, but the client's earlier run leads to it.
    AbilityRun earlier = onClient == null ? null : onClient.lastOnServer;
    Slot slot =
        slot(
            refusal.event().actor() == null && earlier != null ? earlier.start : refusal,
            rejected.ability());
    if (slot == null
        || slot.open.isEmpty()
        || slot.overlaps
        || (onClient != null && onClient.overlaps)
        || (client != null && !showsEnds(client, refusal.stream()))) {
      return null;
    }
    AbilityRun run = slot.open.getFirst();
    Completeness since =
        refusal.stream().completeness(EventCategory.KEYS, run.start.time(), refusal.time());
    return !run.unsure && run.start.event().actor() != null && since == Completeness.COMPLETE
        ? run
        : null;
  }

  /** The runs under a client's key that are going on the side and actor of a step. */
  public List<AbilityRun> open(Step step) {
    List<AbilityRun> open = running(step.actor());
    open.removeIf(run -> run.start.key() == null);
    return open;
  }

  /** Every run that is going on an actor, with a key or without, in no order. */
  public List<AbilityRun> running(@Nullable ActorState actor) {
    Map<String, Slot> byAbility = slots.get(actor);
    List<AbilityRun> running = new ArrayList<>(2);
    if (byAbility != null) {
      for (Slot slot : byAbility.values()) {
        running.addAll(slot.open);
      }
    }
    return running;
  }

  /** Whether it has neither ended nor gone with its actor. */
  public boolean isOpen(AbilityRun run) {
    Slot slot = slot(run.start, run.ability);
    return slot != null && slot.open.contains(run);
  }
}
