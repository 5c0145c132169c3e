package gastrace.parsers.model.effect;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Recent;
import gastrace.parsers.model.effect.Refusal.Blocker;
import gastrace.parsers.model.effect.Refusal.Difference;
import java.util.LinkedHashSet;
import java.util.Set;

/** Where tags are not shown, finds the effect whose coming or going raced with a refused one. */
final class BlockingEffects {
  private static final int MAX_EFFECTS = 10_000;

  private record Change(Step step, ActiveEffect effect, boolean added) {}

  /** Effects predicted in an activation's own window, and so most likely on the player itself. */
  private final Set<String> selfApplied = new LinkedHashSet<>();

  /** Each stream's lasting effects that came or went without being predicted. */
  private final Recent<StreamState, Change> changes;

  BlockingEffects(Match match) {
    changes = new Recent<>(match.timing()::keyMemory);
    match.on(Fact.EffectApplied.class, (step, fact) -> remember(step, true));
    match.on(Fact.EffectRemoved.class, (step, fact) -> remember(step, false));
  }

  private void remember(Step step, boolean added) {
    ActiveEffect effect = step.effect();
    if (effect == null || step.stream().shows(Capability.TAGS_AND_EVENTS)) {
      return;
    } else if (!effect.isPredicted()) {
      changes.add(step.stream(), new Change(step, effect, added), step.time());
    } else if (step.key() != null && step.key().isActivation()) {
      selfApplied.add(effect.name());
      Eldest.trim(selfApplied, MAX_EFFECTS);
    }
  }

  Blocker explain(Dispute dispute) {
    Completeness seen = dispute.completeness(EventCategory.EFFECTS, 1);
    for (Change change : changes.of(dispute.onServer().stream())) {
      if (mayBlock(change, dispute) && wasInFlight(change, dispute)) {
        return new Blocker(Difference.EFFECT_IN_FLIGHT, change.effect().name(), seen);
      }
    }
    return new Blocker(Difference.NOT_SEEN, "", seen);
  }

  /** A player predicts its own new effects, and what others give themselves blocks nothing here. */
  private boolean mayBlock(Change change, Dispute dispute) {
    String effect = change.effect().name();
    KeyLedger key = change.step().key();
    boolean own = key != null && key.player() == dispute.onClient().stream().player();
    return change.added() != dispute.blocked().onClient()
        && !(change.added() && (own || selfApplied.contains(effect)))
        && !Cooldown.isNamedAsOne(effect);
  }

  private boolean wasInFlight(Change change, Dispute dispute) {
    double time = change.step().time();
    Step onClient = dispute.onClient();
    SettlingClock clock = dispute.clock();
    if (time > dispute.onServer().time() || dispute.onServer().time() > clock.settledAt(time)) {
      return false;
    }
    for (Change arrival : changes.of(onClient.stream())) {
      if (arrival.step().time() >= time - Timing.CLOCK_ERROR
          && arrival.step().time() <= clock.settledAt(time)
          && arrival.added() == change.added()
          && arrival.effect().name().equals(change.effect().name())) {
        return arrival.step().time() >= onClient.time();
      }
    }
    // What never arrives is on another actor, and players mostly predict effects on their own.
    double roundTrip = requireNonNull(onClient.stream().player()).roundTrip();
    return !change.effect().applied().hasClientKey()
        && clock.between(time, dispute.onServer().time()) <= roundTrip + Timing.CLOCK_ERROR;
  }
}
