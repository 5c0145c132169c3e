package gastrace.parsers.model.cue;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;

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
    double from = key.root().openedAt() - Timing.CLOCK_ERROR;
    // Plays from longer ago may be forgotten by the time that the wait is over.
    boolean recent = trigger.time() < client.clock().settledAt(from, 2);
    if (recent && store.count(client, trigger, cue, executed, from) == 0) {
      Runnable judge =
          () -> {
            if (store.count(client, trigger, cue, executed, from) == 0
                && CueStore.couldPlay(client, trigger, from)) {
              out.publish(new SkippedCue(trigger, cue, key, client, basis(trigger, key, client)));
            }
          };
      client.clock().whenSettled(trigger.time(), judge);
    }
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
