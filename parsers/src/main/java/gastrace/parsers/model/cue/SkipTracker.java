package gastrace.parsers.model.cue;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Awaits a play of each cue that is sent with a client's key, on that client. */
final class SkipTracker {
  private final Match match;
  private final CueStore store;
  private final Outlet<SkippedCue> out;

  SkipTracker(Model model) {
    match = model.match();
    store = CueStore.of(model);
    out = model.outlet(SkippedCue.ALL);
    model.on(Fact.CueSent.class, this::onSent);
    model.on(Fact.EffectApplied.class, this::onApplied);
  }

  private void onSent(Step step, Fact.CueSent sent) {
    if (sent.event() != CueEvent.REMOVED) {
      expect(step, sent.cue(), sent.event() == CueEvent.EXECUTED);
    }
  }

  private void onApplied(Step step, Fact.EffectApplied applied) {
    if (step.key() == null || applied.inhibited()) {
      return;
    }
    boolean arrives = step.onClient() && applied.origin() == Origin.REPLICATED;
    boolean executes = !step.onClient() && !applied.hasHandle() && !step.hasInferredKey();
    if (arrives || executes) {
      applied.cues().forEach(cue -> expect(step, cue, executes));
    }
  }

  private void expect(Step trigger, String cue, boolean executed) {
    KeyLedger key = trigger.key();
    StreamState client = key == null || trigger.ambiguous() ? null : key.player().client();
    if (key == null || client == null || key.wasEvicted() || client.sharesLogWith(match.server())) {
      return;
    }
    SettlingClock clock = client.clock();
    double from = key.root().openedAt() - Timing.CLOCK_ERROR;
    BooleanSupplier unplayed = watch(client, trigger, cue, executed, from);
    // Plays from longer ago may be forgotten by the time that the wait is over.
    if (unplayed == null
        || trigger.time() >= clock.settledAt(from, 2)
        || !unplayed.getAsBoolean()) {
      return;
    }
    Runnable judge =
        () -> {
          if (unplayed.getAsBoolean()) {
            out.publish(new SkippedCue(trigger, cue, key, client, basis(trigger, key, client)));
          }
        };
    // The actor must be there when the cue arrives. A death after that excuses nothing.
    clock.whenArrived(
        trigger.time(),
        () -> {
          if (watch(client, trigger, cue, executed, from) != null) {
            clock.whenSettled(trigger.time(), judge);
          }
        });
  }

  /** Tells whether the client has yet to play the cue. Null if it has nothing to play it on. */
  private @Nullable BooleanSupplier watch(
      StreamState client, Step trigger, String cue, boolean executed, double from) {
    if (!client.shows(Capability.SHARED_ACTOR_IDS)) {
      return () ->
          store.onAnyActor(client, cue, from).stream()
              .noneMatch(play -> executed ? play.is(CueEvent.EXECUTED) : play.starts());
    }
    ActorCues actor = store.ifPresent(client, trigger, from);
    return actor == null ? null : () -> actor.of(cue).playsSince(from, executed) == 0;
  }

  private Completeness basis(Step trigger, KeyLedger key, StreamState client) {
    if (key.opened() == null || !client.isTimed()) {
      return Completeness.MISSING;
    }
    return client
        .completeness(EventCategory.CUES, key.root().openedAt(), match.now())
        .uncertainIf(trigger.hasInferredKey() || !client.shows(Capability.SHARED_ACTOR_IDS));
  }
}
