package gastrace.cli.history;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.ledger.Player;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Indexes one stream's events by actor as they are replayed. */
final class StreamRecorder {
  private record Open(ActiveEffect effect, int event, @Nullable Key key) {}

  private final History history;
  private final RecordedStream stream;
  private final StreamState side;
  private final FrameCauses causes;
  private final Map<Long, Open> open = new HashMap<>();

  StreamRecorder(History history, RecordedStream stream, StreamState side) {
    this.history = history;
    this.stream = stream;
    this.side = side;
    this.causes = new FrameCauses(history.events());
    stream.firstTime = side.startedAt();
    stream.lastTime = side.startedAt();
  }

  RecordedStream stream() {
    return stream;
  }

  /** The key under which the effect that a step changes or removes was applied. */
  @Nullable Key keyOfEffect(Step step) {
    ActiveEffect effect = step.effect();
    Open known = effect == null ? null : open.get(effect.fact().handle());
    return known != null && known.effect() == effect && step.fact() instanceof Fact.EffectRemoved
        ? known.key()
        : null;
  }

  void record(Step step, @Nullable Key key) {
    Event event = step.event();
    Fact fact = step.fact();
    stream.header = side.header();

    noteGaps(step);
    if (fact instanceof Fact.Header) {
      return;
    }
    if (fact instanceof Fact.ActorDeclared declared
        && declared.was() != null
        && event.actor() != null) {
      stream.rename(declared.was(), event.actor());
    }
    Actor actor = stream.actorOrNew(event.actor());
    Map<Field, Object> fields = Flat.fields(step);
    int index = history.events().add(stream, step, key, fields);
    stream.events++;
    actor.own |= side.owns(event.actor());
    causes.add(index, step);
    history.noteNames(fact, fields);
    if (fact instanceof Fact.Attribute value) {
      actor.setPresent(true, index);
      ActorState state = side.world().actor(event.actor());
      AttributeState attribute = state == null ? null : state.attribute(value.attribute());
      if (attribute != null) {
        values(actor, attribute).record(index, attribute, true, this::applicationOf);
      }
    } else if (fact instanceof Fact.Tag tag) {
      actor.tags().computeIfAbsent(tag.tag(), unused -> new Ints()).add(index);
    } else if (fields.get(Field.CUE) instanceof String cue) {
      actor.cues().computeIfAbsent(cue, unused -> new Ints()).add(index);
    } else if (fact instanceof Fact.ActorDeclared declared) {
      actor.setPresent(true, index);
      if (declared.name() != null) {
        actor.names.put(index, declared.name());
      }
      if (declared.owner() != null) {
        actor.owners.put(index, declared.owner());
      }
      actor.mode = declared.mode() != null ? declared.mode() : actor.mode;
    } else if (fact instanceof Fact.ActorGone) {
      actor.setPresent(false, index);
      closeEnded(index);
    } else if (fact instanceof Fact.Dropped dropped && dropped.gap() == Fact.Gap.TRAVEL) {
      closeEnded(index);
      side.world().actors().forEach(state -> sample(state, index));
    } else {
      recordEffect(step, index, key, actor);
    }
  }

  /** A loss lasts from the step before it to the step after it. */
  private void noteGaps(Step step) {
    List<RecordedStream.Gap> gaps = stream.gaps();
    RecordedStream.Gap last = gaps.isEmpty() ? null : gaps.get(gaps.size() - 1);
    if (last != null && Double.isInfinite(last.to())) {
      gaps.set(
          gaps.size() - 1,
          new RecordedStream.Gap(last.event(), last.kind(), last.from(), step.time()));
    }
    if (step.fact() instanceof Fact.Dropped dropped) {
      int event = stream.session().eventOf(step);
      gaps.add(
          dropped.gap() == Fact.Gap.LOST
              ? new RecordedStream.Gap(
                  event, dropped.gap(), stream.lastTime, Double.POSITIVE_INFINITY)
              : new RecordedStream.Gap(event, dropped.gap(), step.time(), step.time()));
    }
    stream.lastTime = step.time();
  }

  private void recordEffect(Step step, int index, @Nullable Key key, Actor actor) {
    ActiveEffect effect = step.effect();
    if (step.fact() instanceof Fact.EffectApplied applied) {
      history.effects().add(index);
      if (effect != null) {
        actor.effects().add(index);
        close(open.put(applied.handle(), new Open(effect, index, key)), index);
        for (Modifier mod : effect.liveMods()) {
          AttributeHistory values = actor.attributes().get(mod.attribute());
          if (values != null) {
            values.forgetModifiers();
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
      Actor actor = stream.actorOrNew(state.id());
      for (String name : state.attributes()) {
        AttributeState attribute = requireNonNull(state.attribute(name));
        values(actor, attribute).record(index, attribute, false, this::applicationOf);
      }
    }
  }

  private AttributeHistory values(Actor actor, AttributeState attribute) {
    return actor
        .attributes()
        .computeIfAbsent(
            attribute.name(), name -> new AttributeHistory(history.events(), actor, name));
  }

  private int applicationOf(long handle) {
    Open known = open.get(handle);
    return known == null ? Events.NONE : known.event();
  }

  void finish() {
    causes.flush();
    Player player = side.player();
    stream.header = side.header();
    stream.capabilities =
        Stream.of(Capability.values()).filter(side::shows).collect(Collectors.toSet());
    stream.timed = side.isTimed();
    stream.lastTime = side.endedAt();
    stream.roundTrip = player == null ? Double.NaN : player.measuredRoundTrip();
    stream.settleTime = side.clock().settle();
    stream.session().lastTime = Math.max(stream.session().lastTime, stream.lastTime);
  }
}
