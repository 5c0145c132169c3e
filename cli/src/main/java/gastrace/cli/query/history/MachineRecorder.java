package gastrace.cli.query.history;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Player;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Indexes one stream's events by actor as they are replayed. */
final class MachineRecorder {
  private record Open(ActiveEffect effect, int event, @Nullable Key key) {}

  private final History history;
  private final Machine machine;
  private final StreamState side;
  private final FrameCauses causes;
  private final Map<Long, Open> open = new HashMap<>();

  MachineRecorder(History history, Machine machine, StreamState stream, FrameCauses causes) {
    this.history = history;
    this.machine = machine;
    this.side = stream;
    this.causes = causes;
    machine.firstTime = stream.startedAt();
  }

  Machine machine() {
    return machine;
  }

  /** The key under which the effect that a step changes or removes was applied. */
  @Nullable Key keyOfEffect(Step step) {
    ActiveEffect effect = step.effect();
    Open known = effect == null ? null : open.get(effect.fact().handle());
    return known != null && known.effect() == effect && step.fact() instanceof Fact.EffectRemoved
        ? known.key()
        : null;
  }

  void record(Step step, @Nullable Key key, double settleTime) {
    Event event = step.event();
    Fact fact = step.fact();
    machine.traits = side.traits();
    if (Double.isNaN(machine.wallClockAtZero)) {
      machine.wallClockAtZero = side.traits().start() + event.t() - step.time();
    }
    if (fact instanceof Fact.Header) {
      return;
    }
    if (fact instanceof Fact.ActorDeclared declared
        && declared.was() != null
        && event.actor() != null) {
      machine.rename(declared.was(), event.actor());
    }
    Actor actor = machine.actorOrNew(event.actor());
    Map<Field, Object> fields = Flat.fields(step);
    int index = history.events().add(machine, step.time(), key, fields);
    machine.events++;
    causes.add(index, step, settleTime);
    history.noteNames(fact, fields.get(Field.EV));
    if (fact instanceof Fact.Attribute value) {
      actor.setPresent(true, step.time());
      ActorState state = side.world().actor(event.actor());
      AttributeState attribute = state == null ? null : state.attribute(value.attribute());
      if (attribute != null) {
        trail(actor, attribute).record(index, attribute, true, this::applicationOf);
      }
    } else if (fact instanceof Fact.Tag tag) {
      actor.tags().computeIfAbsent(tag.tag(), unused -> new Ints()).add(index);
    } else if (fact instanceof Fact.CuePlayed cue) {
      actor.cues().computeIfAbsent(cue.cue(), unused -> new Ints()).add(index);
    } else if (fact instanceof Fact.CueSent cue) {
      actor.cues().computeIfAbsent(cue.cue(), unused -> new Ints()).add(index);
    } else if (fact instanceof Fact.ActorDeclared declared) {
      actor.setPresent(true, step.time());
      actor.name = declared.name() != null ? declared.name() : actor.name;
      actor.owner = declared.owner() != null ? declared.owner() : actor.owner;
      actor.mode = declared.mode() != null ? declared.mode() : actor.mode;
    } else if (fact instanceof Fact.ActorGone) {
      actor.setPresent(false, step.time());
      closeEnded(index);
    } else if (fact instanceof Fact.Dropped dropped && dropped.gap() == Fact.Gap.TRAVEL) {
      closeEnded(index);
      side.world().actors().forEach(state -> sample(state, index));
    } else {
      recordEffect(step, index, key, actor);
    }
  }

  private void recordEffect(Step step, int index, @Nullable Key key, Actor actor) {
    ActiveEffect effect = step.effect();
    if (step.fact() instanceof Fact.EffectApplied applied) {
      history.effects().add(index);
      if (effect != null) {
        actor.effects().add(index);
        close(open.put(applied.handle(), new Open(effect, index, key)), index);
        for (Modifier mod : effect.liveMods()) {
          Trail trail = actor.attributes().get(mod.attribute());
          if (trail != null) {
            trail.forgetModifiers();
          }
        }
      }
      if (applied.mods() != null) {
        sample(side.world().actor(step.event().actor()), index);
      }
    } else if (effect != null) {
      if (step.fact() instanceof Fact.EffectRemoved removed) {
        close(open.remove(removed.handle()), index);
      }
      sample(effect.actor(), index);
    }
  }

  private void close(@Nullable Open ended, int index) {
    if (ended != null) {
      history.effects().end(ended.event(), index);
    }
  }

  private void closeEnded(int index) {
    for (Iterator<Open> all = open.values().iterator(); all.hasNext(); ) {
      Open each = all.next();
      if (each.effect().removed() != null) {
        close(each, index);
        all.remove();
      }
    }
  }

  private void sample(@Nullable ActorState state, int index) {
    if (state != null) {
      Actor actor = machine.actorOrNew(state.id());
      for (AttributeState attribute : state.attributes()) {
        trail(actor, attribute).record(index, attribute, false, this::applicationOf);
      }
    }
  }

  private Trail trail(Actor actor, AttributeState attribute) {
    return actor
        .attributes()
        .computeIfAbsent(attribute.name(), name -> new Trail(history.events(), actor, name));
  }

  private int applicationOf(long handle) {
    Open known = open.get(handle);
    return known == null ? Events.NONE : known.event();
  }

  void finish(Match match) {
    causes.flush();
    Player player = side.player();
    machine.traits = side.traits();
    machine.timed = side.isTimed();
    machine.lastTime = side.endedAt();
    machine.roundTrip = player == null ? Double.NaN : player.measuredRoundTrip();
    machine.settleTime = match.settleTime(side);
    machine.session().lastTime = Math.max(machine.session().lastTime, machine.lastTime);
  }
}
