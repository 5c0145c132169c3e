package gastrace.parsers.aggregator;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.ValueCause;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The actors of one stream, kept up to date from its events. */
public final class World {
  /** A log has no line for the effects of a destroyed actor, so the oldest are let go. */
  private static final int MAX_LOGGED_EFFECTS = 2048;

  private static final int MAX_EFFECTS = 20_000;

  /**
   * A departed actor is emptied after this long, since any old step of it would keep its whole
   * state alive.
   */
  private static final double REMEMBERED_SECONDS = 20;

  private final boolean fromLog;
  private final Map<String, ActorState> actors = new LinkedHashMap<>();
  private final Map<Long, ActiveEffect> effects = new LinkedHashMap<>();
  private final Deque<ActorState> departed = new ArrayDeque<>();
  private final ActorState unnamed;
  private @Nullable ActiveEffect newest;

  public World(boolean fromLog) {
    this.fromLog = fromLog;
    this.unnamed = new ActorState(null, fromLog);
  }

  /** Applies an event, and gives the active effect that it is about, if any. */
  public @Nullable ActiveEffect apply(Event event, double time) {
    Fact fact = event.fact();
    if (fact instanceof Fact.Attribute attribute) {
      return observe(event, attribute, time);
    } else if (fact instanceof Fact.EffectApplied applied) {
      return add(event, applied, time);
    } else if (fact instanceof Fact.EffectRemoved removed) {
      return end(effects.get(removed.handle()), event, time);
    } else if (fact instanceof Fact.EffectChanged changed) {
      return change(changed);
    } else if (fact instanceof Fact.Tag tag) {
      actorOrNew(event.actor()).tagOrNew(tag.tag()).set(event, time, tag.count());
    } else if (fact instanceof Fact.ActorDeclared declared) {
      declare(event.actor(), declared);
    } else if (fact instanceof Fact.ActorGone) {
      ActorState actor = actors.remove(event.actor());
      if (actor != null) {
        List.copyOf(actor.effects()).forEach(effect -> end(effect, event, time));
        actor.leave(time);
        departed.addLast(actor);
        while (departed.getFirst().leftAt() < time - REMEMBERED_SECONDS) {
          departed.removeFirst().forget();
        }
      }
    } else if (fact instanceof Fact.Dropped dropped && dropped.gap() == Fact.Gap.TRAVEL) {
      List.copyOf(effects.values()).forEach(effect -> end(effect, event, time));
    }
    return null;
  }

  private @Nullable ActiveEffect observe(Event event, Fact.Attribute attribute, double time) {
    AttributeState state = actorOrNew(event.actor()).attributeOrNew(attribute.attribute());
    state.observe(attribute, event.frame(), fromLog);
    if (attribute.base() != null && !event.stream().isClient()) {
      state.rememberBase(attribute.base(), time);
    }
    ActiveEffect mover =
        attribute.handle() == Fact.NO_HANDLE ? null : effects.get(attribute.handle());
    if (mover != null) {
      mover.moved(attribute.attribute());
    } else if (!fromLog
        && newest != null
        && newest.fact().mods() == null
        && newest.applied().frame() == event.frame()
        && attribute.cause() != ValueCause.REPLICATED
        && Objects.equals(newest.applied().actor(), event.actor())) {
      // A capture may leave an effect's modifiers out.
      newest.moved(attribute.attribute());
    }
    return mover;
  }

  private @Nullable ActiveEffect add(Event event, Fact.EffectApplied applied, double time) {
    ActorState actor = actorOrNew(event.actor());
    if (!applied.hasHandle()) {
      // On a client only an attribute event shows that the base was really written.
      if (!event.stream().isClient() && applied.mods() != null) {
        execute(actor, applied.mods(), event.frame());
      } else if (applied.mods() != null) {
        applied.mods().forEach(mod -> actor.attributeOrNew(mod.attribute()));
      }
      return null;
    }
    end(effects.get(applied.handle()), event, time);
    if (effects.size() >= (fromLog ? MAX_LOGGED_EFFECTS : MAX_EFFECTS)) {
      ActiveEffect oldest = effects.values().iterator().next();
      effects.remove(oldest.fact().handle());
      oldest.actor().remove(oldest);
    }
    ActiveEffect effect = new ActiveEffect(event, applied, actor, time);
    effects.put(applied.handle(), effect);
    actor.add(effect);
    newest = effect;
    return effect;
  }

  private static void execute(ActorState actor, List<Modifier> mods, long frame) {
    Set<String> done = new HashSet<>();
    for (Modifier mod : mods) {
      if (done.add(mod.attribute())) {
        actor.attributeOrNew(mod.attribute()).execute(mods, frame);
      }
    }
  }

  private @Nullable ActiveEffect change(Fact.EffectChanged changed) {
    ActiveEffect effect = effects.get(changed.handle());
    if (effect != null) {
      effect.actor().remove(effect);
      effect.change(changed);
      effect.actor().add(effect);
    }
    return effect;
  }

  private @Nullable ActiveEffect end(@Nullable ActiveEffect effect, Event event, double time) {
    if (effect != null) {
      effects.remove(effect.fact().handle());
      effect.actor().remove(effect);
      effect.end(event, time);
    }
    return effect;
  }

  private void declare(@Nullable String id, Fact.ActorDeclared declared) {
    ActorState provisional = declared.was() == null ? null : actors.remove(declared.was());
    if (provisional != null && id != null) {
      actors.put(id, provisional);
    }
    actorOrNew(id).declare(id, declared);
  }

  private ActorState actorOrNew(@Nullable String id) {
    if (id == null) {
      return unnamed;
    }
    ActorState actor = actors.get(id);
    if (actor == null) {
      actor = new ActorState(id, fromLog);
      actors.put(id, actor);
    }
    return actor;
  }

  /** The actor with this id or, for null, the one that stands for a log's unnamed targets. */
  public @Nullable ActorState actor(@Nullable String id) {
    return id == null ? unnamed : actors.get(id);
  }

  /** Every present actor, the unnamed one last. */
  public List<ActorState> actors() {
    List<ActorState> all = new ArrayList<>(actors.values());
    all.add(unnamed);
    return all;
  }

  public @Nullable ActiveEffect effect(long handle) {
    return effects.get(handle);
  }
}
