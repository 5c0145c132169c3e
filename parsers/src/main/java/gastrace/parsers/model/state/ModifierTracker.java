package gastrace.parsers.model.state;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.Aggregator;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.Tolerance;
import gastrace.parsers.model.WrongFor;
import gastrace.parsers.model.state.ModifierMismatch.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares the modifiers on a player's own attributes with the server's, once both are steady. */
final class ModifierTracker {
  private static final int KEPT_STEPS = 16;

  /** An actor that a client controls. Only its owner is sure to receive its effects. */
  private record Owned(StreamState client, String id, Map<String, Changes> attributes) {}

  private final Match match;
  private final Tolerance tolerance;
  private final Outlet<ModifierMismatch> out;
  private final Map<String, Owned> actors = new HashMap<>();

  ModifierTracker(Model model) {
    match = model.match();
    tolerance = model.tolerance();
    out = model.outlet(ModifierMismatch.ALL);
    StreamFilter measured = StreamFilter.ALL.showing(Capability.MAGNITUDES);
    StreamFilter owners = StreamFilter.CLIENTS.showing(Capability.MAGNITUDES);
    match.on(Fact.Attribute.class, measured, this::onValue);
    match.on(Fact.EffectApplied.class, measured, this::onEffect);
    match.on(Fact.EffectChanged.class, measured, this::onEffect);
    match.on(Fact.EffectRemoved.class, measured, this::onEffect);
    match.on(Fact.ActorDeclared.class, owners, this::onSignOfOwner);
    match.on(Fact.AbilityActivated.class, owners, this::onSignOfOwner);
    match.on(Fact.ActorGone.class, measured, this::onGone);
  }

  private void onSignOfOwner(Step step, Fact sign) {
    String id = step.event().actor();
    StreamState stream = step.stream();
    if (id != null && stream.owns(step.actor()) && owned(step) == null) {
      actors.put(id, new Owned(stream, id, new HashMap<>()));
    }
  }

  private void onGone(Step step, Fact gone) {
    if (owned(step) != null) {
      actors.remove(step.event().actor());
    }
  }

  /** Null unless the step is the server's or the owner's. */
  private @Nullable Owned owned(Step step) {
    Owned owned = actors.get(step.event().actor());
    return owned != null && (!step.onClient() || step.stream() == owned.client) ? owned : null;
  }

  private void onValue(Step step, Fact.Attribute value) {
    if (value.mods() != null) {
      onChange(step, value.attribute());
    }
  }

  private void onEffect(Step step, Fact fact) {
    List<Modifier> mods = step.effect() == null ? null : step.effect().fact().mods();
    for (int i = 0; mods != null && i < mods.size(); i++) {
      onChange(step, mods.get(i).attribute());
    }
  }

  private void onChange(Step step, String attribute) {
    Owned owned = owned(step);
    if (owned != null) {
      owned.attributes.computeIfAbsent(attribute, name -> new Changes(owned, name)).add(step);
    }
  }

  /** What has lately happened to the modifiers of one attribute, on either side. */
  private final class Changes extends Comparison {
    final Owned owned;
    final StreamState client;
    final String attribute;

    /** Newest first. */
    final Deque<Step> steps = new ArrayDeque<>(4);

    double serverAt = Double.NEGATIVE_INFINITY;

    /** Whether this difference was published, and whether while the values agreed. */
    boolean published, publishedAlone;

    Changes(Owned owned, String attribute) {
      super(ModifierTracker.this.match);
      this.owned = owned;
      this.client = owned.client;
      this.attribute = attribute;
    }

    void add(Step step) {
      steps.addFirst(step);
      if (steps.size() > KEPT_STEPS) {
        steps.removeLast();
      }
      serverAt = step.onClient() ? serverAt : step.time();
      if (!isWaiting()) {
        compareAt(client.clock().resentAt(step.time()));
      }
    }

    @Override
    void compare() {
      StreamState server = match.server();
      if (!hasCome(client.clock().resentAt(steps.getFirst().time())) || server == null) {
        return;
      }
      ActorState ours = client.world().actor(owned.id);
      ActorState theirs = server.world().actor(owned.id);
      Owned now = actors.get(owned.id);
      boolean controlled =
          now != null && now.attributes.get(attribute) == this && !client.hasLost(owned.id);
      boolean mayBeCutOff = client.lastReceiptAt() < serverAt;
      if (ours != null
          && theirs != null
          && controlled
          && ours.isDeclared()
          && !"minimal".equals(theirs.mode())
          && showsEffects(client)
          && showsEffects(server)
          && !mayBeCutOff) {
        compare(ours, server, theirs);
      }
    }

    /** Order depends on each machine's history, so the lists are compared as bags. */
    private void compare(ActorState ours, StreamState server, ActorState theirs) {
      List<Aggregator.Mod> unpaired = mods(ours);
      for (Aggregator.Mod mod : unpaired) {
        if (mod.predicted()) {
          // It is in flight, or a leftover.
          return;
        }
      }
      for (Aggregator.Mod mod : mods(theirs)) {
        if (!removeTwin(mod, unpaired)) {
          publish(mod, server, theirs, ours);
          return;
        }
      }
      if (unpaired.isEmpty()) {
        published = false;
        publishedAlone = false;
      } else {
        publish(unpaired.get(0), client, ours, theirs);
      }
    }

    private List<Aggregator.Mod> mods(ActorState actor) {
      AttributeState state = actor.attribute(attribute);
      List<Aggregator.Mod> mods =
          new ArrayList<>(state == null ? List.of() : state.aggregator().mods());
      mods.removeIf(mod -> !mod.qualifies());
      return mods;
    }

    private @Nullable Float observed(ActorState actor) {
      AttributeState state = actor.attribute(attribute);
      return state == null ? null : state.observed();
    }

    private void publish(Aggregator.Mod mod, StreamState holder, ActorState has, ActorState lacks) {
      boolean valuesDiffer = tolerance.differ(observed(has), observed(lacks));
      if (valuesDiffer ? published : publishedAlone) {
        return;
      }
      published = true;
      publishedAlone = !valuesDiffer;
      ActiveEffect effect = holder.world().effect(mod.handle());
      Step onClient = latest(true, effect);
      Step onServer = latest(false, effect);
      Kind kind = effect == null ? Kind.NO_EFFECT : explain(effect, holder, lacks, onClient);
      if (kind == null) {
        return;
      }
      Step at =
          onClient != null ? onClient : Objects.requireNonNullElse(onServer, steps.getFirst());
      double since = effect == null ? at.time() : effect.appliedAt();
      double sentSince = holder.isClient() ? client.clock().unsettledSince(since) : since;
      Completeness basis =
          client
              .completeness(EventCategory.EFFECTS, since, match.now())
              .worse(
                  requireNonNull(match.server())
                      .completeness(EventCategory.EFFECTS, sentSince, match.now()));
      out.publish(
          new ModifierMismatch(
              kind,
              attribute,
              client,
              at,
              mod,
              holder.isClient(),
              effect == null ? null : effect.name(),
              onClient,
              onServer,
              valuesDiffer,
              steps.getFirst(),
              WrongFor.atLeast(match.now() - steps.getFirst().time()),
              basis));
    }

    /** One side's last step about effects of that name, or about any if there is no effect. */
    private @Nullable Step latest(boolean onClient, @Nullable ActiveEffect effect) {
      for (Step step : steps) {
        if (step.onClient() == onClient
            && (effect == null
                || (step.effect() != null && step.effect().name().equals(effect.name())))) {
          return step;
        }
      }
      return null;
    }
  }

  private static boolean showsEffects(StreamState stream) {
    return stream.shows(Capability.MAGNITUDES)
        && stream.records(EventCategory.EFFECTS)
        && stream.isTimed();
  }

  private boolean removeTwin(Aggregator.Mod mod, List<Aggregator.Mod> others) {
    for (int i = 0; i < others.size(); i++) {
      if (tolerance.agree(mod, others.get(i))) {
        others.remove(i);
        return true;
      }
    }
    return false;
  }

  /** Null if the other side may be right to lack the effect's modifier, or does not list it. */
  private static @Nullable Kind explain(
      ActiveEffect effect, StreamState holder, ActorState lacks, @Nullable Step onClient) {
    List<ActiveEffect> twins = named(lacks, effect.name());
    if (twins.stream().anyMatch(twin -> twin.fact().mods() == null)) {
      return null;
    } else if (twins.size() >= named(effect.actor(), effect.name()).size()) {
      boolean inhibited = twins.stream().anyMatch(ActiveEffect::isInhibited);
      return inhibited ? Kind.INHIBITED : Kind.OTHER_MAGNITUDE;
    } else if (holder.isClient()) {
      return Kind.LEFT_ON_CLIENT;
    } else if (onClient != null
        && onClient.fact() instanceof Fact.EffectRemoved
        && !requireNonNull(onClient.effect()).isPredicted()
        && onClient.time() >= effect.appliedAt()) {
      return Kind.REMOVED_ON_CLIENT;
    }
    // An unknown mode may be Minimal, which sends no effects to anyone.
    return effect.actor().mode() == null ? null : Kind.NEVER_RECEIVED;
  }

  private static List<ActiveEffect> named(ActorState actor, String name) {
    return actor.effects().stream().filter(effect -> effect.name().equals(name)).toList();
  }
}
