package gastrace.rules.checks;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Policy;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs each side's activations with their ends, and with the other side's under the same key. */
final class Runs {
  private static final int MAX_OVERLAP = 16;

  /** The runs of one ability on one actor. */
  private static final class Slot {
    final Deque<Run> open = new ArrayDeque<>(2);
    @Nullable Run lastEnded;

    /** On a client, the latest run that the server made too. */
    @Nullable Run lastPaired;

    /** Whether two have run at once, which an ability that is instanced per actor cannot. */
    boolean overlaps;
  }

  private final ActorNotes<Slot> slots = new ActorNotes<>();
  private final IdentityHashMap<KeyLedger, Run> unpaired = new IdentityHashMap<>();

  /** Whether both sides' streams say when each of their runs ends. */
  static boolean showsEnds(StreamState client, @Nullable StreamState server) {
    return !client.sharesLogWith(server)
        && (!client.fromLog() || client.profile().version().atLeast(5, 4));
  }

  /** Gives the run that the step ends, or has ended before under the same key. */
  @Nullable Run onStep(Step step) {
    slots.onStep(step);
    Fact fact = step.fact();
    if (fact instanceof Fact.AbilityActivated activated) {
      start(step, activated.ability());
    } else if (fact instanceof Fact.AbilityEnded ended) {
      if (ended.ability() != null) {
        return end(step, slots.get(step, ended.ability()));
      }
      open(step).forEach(run -> run.unsure = true);
    } else if (fact instanceof Fact.EffectRemoved && step.onClient()) {
      noteRemoval(step);
    }
    return null;
  }

  private void noteRemoval(Step step) {
    ActiveEffect effect = step.effect();
    KeyLedger activation = step.key() == null ? null : step.key().activation();
    Slot slot = slotOnClient(activation);
    if (effect == null
        || !effect.isPredicted()
        || effect.fact().policy() == Policy.INSTANT
        || slot == null) {
      return;
    }
    for (Run run : slot.open) {
      if (run.start.key() == activation) {
        run.predictionRemoved = step;
      }
    }
    // A hook may hear of the removal after the task that ended the ability has.
    Run ended = slot.lastEnded;
    if (ended != null && ended.start.key() == activation && !ended.endedAtCatchUp()) {
      ended.predictionRemoved = step;
    }
  }

  private @Nullable Slot slotOnClient(@Nullable KeyLedger key) {
    Step activated = key == null ? null : key.activated();
    String ability = key == null ? null : key.ability();
    return activated == null || ability == null ? null : slots.get(activated, ability);
  }

  /** The server's run of the same ability that was still going when it refused another. */
  @Nullable Run blocking(Step refusal) {
    if (refusal.onClient()
        || refusal.ambiguous()
        || !(refusal.fact() instanceof Fact.AbilityRejected rejected)
        || rejected.ability() == null) {
      return null;
    }
    KeyLedger key = refusal.key();
    StreamState client = key == null ? null : key.player().client();
    Slot onClient = slotOnClient(key);
    // The server's line may name no actor, but the client's earlier run leads to it.
    Run earlier = onClient == null || onClient.lastPaired == null ? null : onClient.lastPaired.twin;
    Slot slot =
        slots.get(
            refusal.event().actor() == null && earlier != null ? earlier.start : refusal,
            rejected.ability());
    if (slot == null
        || slot.open.isEmpty()
        || slot.overlaps
        || (onClient != null && onClient.overlaps)
        || (client != null && !showsEnds(client, refusal.stream()))) {
      return null;
    }
    Run run = slot.open.getFirst();
    return !run.unsure
            && run.start.event().actor() != null
            && refusal.stream().completeness(EventCategory.KEYS, run.start.time(), refusal.time())
                == Completeness.COMPLETE
        ? run
        : null;
  }

  void onKeySettled(KeyLedger key) {
    unpaired.remove(key);
  }

  private void start(Step step, String ability) {
    Run run = new Run(step, ability);
    Slot slot = slots.getOrNew(step, ability, Slot::new);
    Deque<Run> open = slot.open;
    slot.overlaps |= !open.isEmpty();
    if (open.size() == MAX_OVERLAP) {
      open.removeFirst().unsure = true;
    }
    open.addLast(run);
    KeyLedger key = step.key();
    if (key == null || step.ambiguous()) {
      return;
    }
    Run first = unpaired.putIfAbsent(key, run);
    if (first != null
        && first.start.onClient() != step.onClient()
        && AssetNames.mayBeOneClass(first.ability, ability)) {
      unpaired.remove(key);
      first.twin = run;
      run.twin = first;
      Slot onClient = slotOnClient(key);
      if (onClient != null) {
        onClient.lastPaired = step.onClient() ? run : first;
      }
    }
  }

  private static @Nullable Run end(Step step, @Nullable Slot slot) {
    if (slot == null) {
      return null;
    }
    boolean named = step.event().hasClientKey() && !step.event().inferred().contains("key");
    if (slot.open.isEmpty()) {
      return named && slot.lastEnded != null && isUnder(slot.lastEnded, step)
          ? slot.lastEnded
          : null;
    }
    Run run = slot.open.getFirst();
    for (Run candidate : slot.open) {
      run = isUnder(candidate, step) && !isUnder(run, step) ? candidate : run;
    }
    if (named ? !isUnder(run, step) : slot.open.size() > 1) {
      slot.open.forEach(each -> each.unsure = true);
    }
    slot.open.remove(run);
    slot.lastEnded = run;
    run.end = step;
    return run;
  }

  private static boolean isUnder(Run run, Step end) {
    return run.start.event().key() == end.event().key()
        && run.start.event().serverKey() == end.event().serverKey();
  }

  /** The runs under a client's key that are going on the side and actor of a step. */
  List<Run> open(Step step) {
    List<Run> open = new ArrayList<>(2);
    for (Slot slot : slots.all(step)) {
      for (Run run : slot.open) {
        if (run.start.key() != null) {
          open.add(run);
        }
      }
    }
    return open;
  }

  /** Whether it has neither ended nor gone with its actor. */
  boolean isOpen(Run run) {
    Slot slot = slots.get(run.start, run.ability);
    return slot != null && slot.open.contains(run);
  }

  /** Whether the side has had the actor of a step, declared and with one avatar, since then. */
  boolean hasActor(StreamState stream, Step about, double since) {
    return slots.isPresentSince(stream, about.event().actor(), since);
  }
}
