package gastrace.parsers.model.effect;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Recent;
import gastrace.parsers.model.effect.Refusal.Blocker;
import gastrace.parsers.model.effect.Refusal.Difference;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where tags are not shown, finds the effect whose coming or going raced with a refused one. */
final class BlockingEffects {
  private static final int MAX_EFFECTS = 10_000;

  private record Change(Step step, ActiveEffect effect, boolean added) {
    /** A copy keeps its key only on the client that made it. */
    boolean isLike(Change onServer) {
      Event applied = effect.applied();
      return added == onServer.added
          && effect.name().equals(onServer.effect.name())
          && !(step.onClient()
              && applied.hasClientKey()
              && applied.key() != onServer.effect.applied().key());
    }
  }

  /** Effects predicted in an activation's own window, and so most likely on the player itself. */
  private final Set<String> selfApplied = new LinkedHashSet<>();

  /** Each stream's lasting effects that came or went without being predicted. */
  private final Recent<StreamState, Change> changes;

  /** The predicted effects whose replicated copy has ever reached a client. */
  private final Attachment<Set<String>> copies = new Attachment<>();

  BlockingEffects(Match match) {
    changes = new Recent<>(match.timing()::keyMemory);
    StreamFilter untagged = StreamFilter.ALL.lacking(Capability.TAGS_AND_EVENTS);
    match.on(Fact.EffectApplied.class, untagged, (step, fact) -> onChange(step, true));
    match.on(Fact.EffectRemoved.class, untagged, (step, fact) -> onChange(step, false));
  }

  private void onChange(Step step, boolean added) {
    ActiveEffect effect = step.effect();
    if (effect == null) {
      return;
    } else if (!effect.isPredicted()) {
      changes.add(step.stream(), new Change(step, effect, added), step.time());
      if (step.onClient() && step.key() != null) {
        remember(effect, copies.getOrNew(step.stream(), LinkedHashSet::new));
      }
    } else if (step.key() != null && step.key().isActivation()) {
      remember(effect, selfApplied);
    }
  }

  private static void remember(ActiveEffect effect, Set<String> names) {
    names.add(effect.name());
    Eldest.trim(names, MAX_EFFECTS);
  }

  Blocker explain(Dispute dispute) {
    Completeness seen = dispute.completeness(EventCategory.EFFECTS, 1);
    boolean guessed = false;
    for (Change change : changes.of(dispute.onServer().stream())) {
      if (!mayBlock(change, dispute)) {
        continue;
      }
      Step arrival = arrivalOf(change, dispute);
      boolean hidden = arrival == null && mayBeInFlightUnseen(change, dispute);
      boolean elsewhere = hidden && !isBrief(change) && seesTarget(dispute);
      if (arrival != null ? arrival.time() >= dispute.onClient().time() : hidden && !elsewhere) {
        return new Blocker(Difference.EFFECT_IN_FLIGHT, change.effect().name(), seen);
      }
      guessed |= elsewhere;
    }
    // Only a guess says whom the refused effect was for, and so that there was no race.
    return new Blocker(Difference.NOT_SEEN, "", seen.uncertainIf(guessed));
  }

  /** A player predicts its own new effects, and what others give themselves blocks nothing here. */
  private boolean mayBlock(Change change, Dispute dispute) {
    String effect = change.effect().name();
    KeyLedger key = change.step().key();
    boolean own = key != null && key.player() == dispute.onClient().stream().player();
    double time = change.step().time();
    return change.added() != dispute.blocked().onClient()
        && time <= dispute.onServer().time()
        && dispute.onServer().time() <= dispute.clock().settledAt(time)
        && !(change.added() && (own || selfApplied.contains(effect)))
        && !AssetNames.isCooldown(effect);
  }

  /** What the server did after the refusal may be on any actor, and has the better claim to it. */
  private @Nullable Step arrivalOf(Change change, Dispute dispute) {
    double time = change.step().time();
    double until = dispute.clock().settledAt(time);
    for (Change later : changes.of(dispute.onServer().stream())) {
      double again = later.step().time();
      if (later.isLike(change) && again > dispute.onServer().time() + Timing.CLOCK_ERROR) {
        until = Math.min(until, again);
      }
    }
    for (Change arrival : changes.of(dispute.onClient().stream())) {
      double at = arrival.step().time();
      if (arrival.isLike(change) && at >= time - Timing.CLOCK_ERROR && at <= until) {
        return arrival.step();
      }
    }
    return null;
  }

  /** Where an actor's effects are not sent to this client, their tags still are. */
  private static boolean mayBeInFlightUnseen(Change change, Dispute dispute) {
    double roundTrip = requireNonNull(dispute.onClient().stream().player()).roundTrip();
    return !change.effect().applied().hasClientKey()
        && dispute.clock().between(change.step().time(), dispute.onServer().time())
            <= roundTrip + Timing.CLOCK_ERROR;
  }

  /** An effect that comes and goes between two net updates is never sent. */
  private static boolean isBrief(Change change) {
    return change.effect().removedAt() - change.effect().appliedAt() < Timing.NET_UPDATE;
  }

  /**
   * Whether the effects on the refused effect's target seem to reach this client. Its own do,
   * unless its component is in Minimal mode.
   */
  private boolean seesTarget(Dispute dispute) {
    Set<String> copied = copies.get(dispute.onClient().stream());
    KeyLedger key = requireNonNull(dispute.onClient().key());
    return copied != null && (key.isActivation() || copied.contains(dispute.block().effect()));
  }
}
