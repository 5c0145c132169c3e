package gastrace.parsers.model.cue;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Fact;
import gastrace.parsers.input.Limits;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Expiry;
import gastrace.parsers.model.Model;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stores the server's recent triggers on its actors, where its stream shows them. */
final class Triggers {
  static final StreamFilter SENDERS = StreamFilter.SERVER.showing(Capability.SENT_CUES);

  private final CueStore store;
  private final Timing timing;
  private final Expiry<Trigger> recent;

  /** By id, since a cue can still be on its way when the server destroys its actor. */
  private final Map<@Nullable String, ActorCues> actors = new LinkedHashMap<>();

  Triggers(Model model) {
    store = CueStore.of(model);
    timing = model.match().timing();
    recent = new Expiry<>(timing::memory, old -> old.series.remove(old));
    model.on(Fact.CueSent.class, SENDERS, this::onSent);
    model.on(Fact.EffectApplied.class, SENDERS, this::onApplied);
    model.on(Fact.EffectChanged.class, SENDERS, this::onChanged);
    model.on(Fact.ActorDeclared.class, SENDERS, this::onDeclared);
  }

  /** Those of a play's actor, cue and event, oldest first. */
  List<Trigger> of(Play play) {
    CueState state = find(play);
    return state == null ? List.of() : state.of(play.fact.event()).triggers;
  }

  /** The server's latest sending of a play's cue on its actor, whatever the event. */
  @Nullable Step lastSent(Play play) {
    CueState state = find(play);
    return state == null ? null : state.lastSent;
  }

  private @Nullable CueState find(Play play) {
    ActorCues actor = actors.get(play.step.event().actor());
    return actor == null ? null : actor.get(play.fact.cue());
  }

  private void onSent(Step step, Fact.CueSent sent) {
    add(step, step.actor(), sent.cue(), sent.event()).lastSent = step;
  }

  private void onApplied(Step step, Fact.EffectApplied applied) {
    if (!applied.inhibited()) {
      CueEvent event = applied.hasHandle() ? CueEvent.ON_ACTIVE : CueEvent.EXECUTED;
      applied.cues().forEach(cue -> add(step, step.actor(), cue, event));
    }
  }

  private void onChanged(Step step, Fact.EffectChanged changed) {
    ActiveEffect effect = step.effect();
    if (effect != null && !effect.isInhibited() && effect.stacksGained() >= 0) {
      effect.fact().cues().forEach(cue -> add(step, effect.actor(), cue, CueEvent.ON_ACTIVE));
    }
  }

  private void onDeclared(Step step, Fact.ActorDeclared declared) {
    ActorCues renamed = declared.was() == null ? null : actors.get(declared.was());
    if (renamed != null) {
      actors.put(step.event().actor(), renamed);
    }
  }

  private CueState add(Step step, ActorState target, String cue, CueEvent event) {
    ActorCues known = actors.remove(target.id());
    ActorCues actor = known != null ? known : store.on(target);
    actor.usedAt = step.time();
    actors.put(target.id(), actor);
    forgetActorUnusedSince(step.time() - timing.memory());
    CueState state = actor.of(cue);
    if (event == CueEvent.EXECUTED) {
      add(step, state, event);
    } else if (event.starts()) {
      // OnActive and WhileActive travel by several routes, so a trigger of either is one of both.
      add(step, state, CueEvent.ON_ACTIVE);
      add(step, state, CueEvent.WHILE_ACTIVE);
    }
    return state;
  }

  private void add(Step step, CueState cue, CueEvent event) {
    List<Trigger> series = CueState.Series.growable(cue.of(event).triggers);
    cue.of(event).triggers = series;
    CueEvent sends = sends(step);
    Trigger trigger = null;
    for (int i = series.size() - 1; i >= 0 && series.get(i).first.inFrameOf(step); i--) {
      Trigger earlier = series.get(i);
      boolean lacksStep = sends == null ? earlier.effect == null : sends(earlier.sent) != sends;
      trigger = lacksStep ? earlier : trigger;
    }
    if (trigger == null) {
      trigger = new Trigger(step, series);
      if (series.size() == CueStore.MAX_PER_SERIES) {
        series.remove(0);
      }
      series.add(trigger);
      recent.add(trigger, step.time());
    }
    if (sends == null) {
      trigger.effect = step;
    } else if (trigger.sent == null || sends == event) {
      trigger.sent = step;
    }
  }

  private static @Nullable CueEvent sends(@Nullable Step step) {
    return step != null && step.fact() instanceof Fact.CueSent sent ? sent.event() : null;
  }

  private void forgetActorUnusedSince(double oldest) {

    Iterator<ActorCues> leastRecent = actors.values().iterator();
    if (leastRecent.next().usedAt < oldest || actors.size() > Limits.MAX_OPEN_KEYS) {
      leastRecent.remove();
    }
  }
}
