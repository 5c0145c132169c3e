package gastrace.parsers.aggregator;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.ValueCause;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** The actors of one stream, kept up to date from its events. */
public final class World {
  /** A log has no line for the effects of a destroyed actor, so the oldest are let go. */
  private static final int MAX_LOGGED_EFFECTS = 2048;

  private static final int MAX_EFFECTS = 20_000;

  /** A stream that shows no departures lets an actor go after this long without news of it. */
  private static final double SILENT_SECONDS = 300;

  private static final int MAX_MENTIONED = 4096;
  private static final int LATELY = 128;

  private final Set<Capability> shown;
  private final DoubleSupplier memory;
  private final Map<String, ActorState> actors = new LinkedHashMap<>();

  /**
   * Actors that events have named, with no declaration, effect, value or tag. Least recent first.
   */
  private final Map<String, ActorState> mentioned = new LinkedHashMap<>(16, 0.75f, true);

  private final Map<Long, ActiveEffect> effects = new LinkedHashMap<>();
  private final Deque<ActorState> departed = new ArrayDeque<>();

  /** Some of {@link #actors}, by the hash of their id. It spares most events two cache misses. */
  private final @Nullable ActorState[] lately = new ActorState[LATELY];

  private final ActorState unnamed;
  private @Nullable ActiveEffect newest;
  private ActorState subject;

  /** No mentioned actor has been quiet for longer. */
  private double quietSince = Double.NEGATIVE_INFINITY;

  private @Nullable Attachable updated;

  /** {@code memory} is how many seconds a departed actor's state and a tag's changes are kept. */
  public World(Set<Capability> shown, DoubleSupplier memory) {
    this.shown = shown;
    this.memory = memory;
    this.unnamed = newActor(null);
    this.subject = unnamed;
  }

  private ActorState newActor(@Nullable String id) {
    return new ActorState(id, shown.contains(Capability.MAGNITUDES));
  }

  /** Applies an event, and gives the active effect that it is about, if any. */
  public @Nullable ActiveEffect apply(Event event, double time) {
    Fact fact = event.fact();
    updated = null;
    if (fact instanceof Fact.Attribute attribute) {
      return observe(event, attribute);
    } else if (fact instanceof Fact.EffectApplied applied) {
      return add(event, applied, time);
    } else if (fact instanceof Fact.Tag tag) {
      TagState state = actorOrNew(event.actor()).tagOrNew(tag.tag());
      state.set(event, time, tag.count(), memory.getAsDouble());
      updated = state;
      return null;
    } else if (fact instanceof Fact.ActorDeclared declared) {
      declare(event.actor(), declared, time);
      return null;
    }
    mention(event.actor(), time);
    if (fact instanceof Fact.EffectRemoved removed) {
      return end(effects.get(removed.handle()), event, time);
    } else if (fact instanceof Fact.EffectChanged changed) {
      return change(changed);
    } else if (fact instanceof Fact.ActorGone && subject != unnamed) {
      depart(event, time);
    } else if (fact instanceof Fact.Dropped dropped && dropped.gap() == Fact.Gap.TRAVEL) {
      List.copyOf(effects.values()).forEach(effect -> end(effect, event, time));
      mentioned.values().forEach(ActorState::reset);
      mentioned.clear();
      actors().forEach(ActorState::reset);
    }
    return null;
  }

  private void mention(@Nullable String id, double time) {
    ActorState known = actor(id);
    if (known != null) {
      subject = known;
      return;
    }
    ActorState named = mentioned.get(id);
    if (named == null) {
      named = newActor(id);
      mentioned.put(id, named);
    }
    subject = named;
    named.mentionedAt = time;
    if (mentioned.size() > MAX_MENTIONED || quietSince < time - SILENT_SECONDS) {
      forgetQuietest(time);
    }
  }

  private void forgetQuietest(double time) {
    ActorState quietest = mentioned.values().iterator().next();
    quietSince =
        shown.contains(Capability.ACTOR_LIFETIMES)
            ? Double.POSITIVE_INFINITY
            : quietest.mentionedAt;
    if (mentioned.size() > MAX_MENTIONED || quietSince < time - SILENT_SECONDS) {
      mentioned.remove(quietest.id());
      quietest.reset();
    }
  }

  private void depart(Event event, double time) {
    actors.remove(event.actor());
    mentioned.remove(event.actor());
    List.copyOf(subject.effects()).forEach(effect -> end(effect, event, time));
    subject.leave(time);
    departed.addLast(subject);
    // Any old step of a departed actor would keep its whole state alive.
    while (departed.getFirst().leftAt() < time - memory.getAsDouble()) {
      departed.removeFirst().forget();
    }
  }

  private @Nullable ActiveEffect observe(Event event, Fact.Attribute attribute) {
    AttributeState state = actorOrNew(event.actor()).attributeOrNew(attribute.attribute());
    updated = state;
    state.observe(attribute, event.frame(), shown.contains(Capability.BASE_VALUES));
    ActiveEffect mover =
        attribute.handle() == Fact.NO_HANDLE ? null : effects.get(attribute.handle());
    if (mover != null) {
      mover.moved(attribute);
    } else if (shown.contains(Capability.TARGETS)
        && newest != null
        && newest.fact().mods() == null
        && newest.applied().frame() == event.frame()
        && attribute.cause() != ValueCause.REPLICATED
        && Objects.equals(newest.applied().actor(), event.actor())) {
      // A capture may leave an effect's modifiers out.
      newest.moved(attribute);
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
    if (effects.size()
        >= (shown.contains(Capability.ACTOR_LIFETIMES) ? MAX_EFFECTS : MAX_LOGGED_EFFECTS)) {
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

  private void declare(@Nullable String id, Fact.ActorDeclared declared, double time) {
    ActorState provisional = declared.was() == null ? null : find(declared.was());
    if (provisional != null && id != null) {
      actors.remove(declared.was());
      mentioned.remove(declared.was());
      actors.put(id, provisional);
      Arrays.fill(lately, null);
    }
    actorOrNew(id).declare(id, declared, time);
  }

  private ActorState actorOrNew(@Nullable String id) {
    ActorState actor = actor(id);
    if (actor == null) {
      actor = Objects.requireNonNullElseGet(mentioned.remove(id), () -> newActor(id));
      actors.put(id, actor);
    }
    subject = actor;
    return actor;
  }

  /** The actor that the latest event named. */
  public ActorState subject() {
    return subject;
  }

  /** The attribute or tag whose value the latest event gave, if any. */
  public @Nullable Attachable updated() {
    return updated;
  }

  /** As {@link #actor}, and also an actor that events have only named. */
  public @Nullable ActorState find(@Nullable String id) {
    ActorState actor = actor(id);
    return actor != null ? actor : mentioned.get(id);
  }

  /** The actor with this id or, for null, the one that stands for a log's unnamed targets. */
  public @Nullable ActorState actor(@Nullable String id) {
    if (id == null) {
      return unnamed;
    }
    int slot = id.hashCode() & (LATELY - 1);
    ActorState actor = lately[slot];
    if (actor == null || actor.isGone() || !id.equals(actor.id())) {
      actor = actors.get(id);
      lately[slot] = actor;
    }
    return actor;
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
