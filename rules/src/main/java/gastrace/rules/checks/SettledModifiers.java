package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.Aggregator;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compares the modifiers on a player's own attributes with the server's, once both are steady. */
final class SettledModifiers {
  /** A lost update is sent again, which can take longer than the settling time. */
  private static final double PATIENCE = 1.5;

  private static final int KEPT_STEPS = 16;

  /** An actor that a client controls. Only its owner is sure to receive its effects. */
  private static final class Owned {
    final StreamState client;
    final String id;
    final Map<String, Changes> attributes = new HashMap<>();

    Owned(StreamState client, String id) {
      this.client = client;
      this.id = id;
    }
  }

  /** What has lately happened to the modifiers of one attribute, on either side. */
  private static final class Changes {
    final Deque<Step> steps = new ArrayDeque<>(4);
    double serverAt = Double.NEGATIVE_INFINITY;
    boolean armed;
    boolean reported;
  }

  /** A modifier that the other side has no match for. */
  private record Odd(StreamState side, Aggregator.Mod mod) {
    @Nullable ActiveEffect effect() {
      return side.world().effect(mod.handle());
    }
  }

  private final RuleContext context;
  private final Match match;
  private final Map<String, Owned> actors = new HashMap<>();

  SettledModifiers(RuleContext context) {
    this.context = context;
    this.match = context.match();
  }

  void onStep(Step step) {
    Fact fact = step.fact();
    String id = step.event().actor();
    ActiveEffect effect = step.effect();
    if (id == null) {
      return;
    } else if (fact instanceof Fact.Attribute value) {
      if (value.mods() != null) {
        changed(step, id, value.attribute());
      }
    } else if (effect != null) {
      List<Modifier> mods = effect.fact().mods();
      for (int i = 0; mods != null && i < mods.size(); i++) {
        changed(step, id, mods.get(i).attribute());
      }
    } else if (fact instanceof Fact.ActorGone) {
      Owned owned = actors.get(id);
      if (owned != null && (!step.onClient() || owned.client == step.stream())) {
        actors.remove(id);
      }
    } else if (step.onClient()
        && (fact instanceof Fact.ActorDeclared || fact instanceof Fact.AbilityActivated)) {
      Owned owned = actors.get(id);
      if ((owned == null || owned.client != step.stream()) && step.stream().owns(id)) {
        actors.put(id, new Owned(step.stream(), id));
      }
    }
  }

  private void changed(Step step, String id, String attribute) {
    Owned owned = actors.get(id);
    if (owned == null || (step.onClient() && step.stream() != owned.client)) {
      return;
    }
    Changes changes = owned.attributes.computeIfAbsent(attribute, unused -> new Changes());
    changes.steps.addFirst(step);
    if (changes.steps.size() > KEPT_STEPS) {
      changes.steps.removeLast();
    }
    changes.serverAt = step.onClient() ? changes.serverAt : step.time();
    if (!changes.armed) {
      await(owned, attribute, changes);
    }
  }

  private void await(Owned owned, String attribute, Changes changes) {
    double due = changes.steps.getFirst().time() + PATIENCE * match.settleTime(owned.client);
    changes.armed = due > match.now();
    if (changes.armed) {
      match.schedule(due, () -> await(owned, attribute, changes));
    } else if (actors.get(owned.id) == owned) {
      compare(owned, attribute, changes);
    }
  }

  private void compare(Owned owned, String attribute, Changes changes) {
    StreamState client = owned.client;
    StreamState server = match.server();
    ActorState ours = client.world().actor(owned.id);
    ActorState theirs = server == null ? null : server.world().actor(owned.id);
    if (server == null
        || ours == null
        || theirs == null
        || !ours.isDeclared()
        || client.hasLost(owned.id)
        || "minimal".equals(theirs.mode())
        || !(client.records(EventCategory.EFFECTS) && server.records(EventCategory.EFFECTS))
        || !(client.isTimed() && server.isTimed())
        // A client that has heard nothing since may simply be cut off.
        || client.lastReceiptAt() < changes.serverAt) {
      return;
    }
    List<Aggregator.Mod> onClient = mods(ours, attribute);
    // A predicted modifier is in flight, or a leftover for the core rules.
    if (onClient.stream().anyMatch(Aggregator.Mod::predicted)) {
      return;
    }
    Odd odd = firstOdd(client, onClient, server, mods(theirs, attribute));
    if (odd == null) {
      changes.reported = false;
    } else if (!changes.reported && !isPhantom(ours, theirs, attribute)) {
      changes.reported = true;
      report(odd, odd.side().isClient() ? theirs : ours, owned, attribute, changes);
    }
  }

  private static List<Aggregator.Mod> mods(ActorState actor, String attribute) {
    AttributeState state = actor.attribute(attribute);
    return state == null
        ? List.of()
        : state.aggregator().mods().stream().filter(Aggregator.Mod::qualifies).toList();
  }

  /** Order depends on each machine's history, so the lists are compared as bags. */
  private @Nullable Odd firstOdd(
      StreamState client,
      List<Aggregator.Mod> ours,
      StreamState server,
      List<Aggregator.Mod> theirs) {
    List<Aggregator.Mod> unpaired = new ArrayList<>(ours);
    for (Aggregator.Mod mod : theirs) {
      int at = 0;
      while (at < unpaired.size() && !agree(mod, unpaired.get(at))) {
        at++;
      }
      if (at == unpaired.size()) {
        return new Odd(server, mod);
      }
      unpaired.remove(at);
    }
    return unpaired.isEmpty() ? null : new Odd(client, unpaired.get(0));
  }

  private boolean agree(Aggregator.Mod one, Aggregator.Mod other) {
    return one.op() == other.op()
        && one.channel() == other.channel()
        && context.settings().agree(one.magnitude(), other.magnitude());
  }

  /** Lists that give different values are that rule's finding. */
  private boolean isPhantom(ActorState ours, ActorState theirs, String attribute) {
    Float seen = observed(ours, attribute);
    Float real = observed(theirs, attribute);
    return seen != null
        && real != null
        && !context.settings().agree(seen, real)
        && context.isSelected(PhantomAttribute.INFO.name());
  }

  private static @Nullable Float observed(ActorState actor, String attribute) {
    AttributeState state = actor.attribute(attribute);
    return state == null ? null : state.observed();
  }

  static boolean modifies(ActiveEffect effect, String attribute) {
    return effect.liveMods().stream().anyMatch(mod -> mod.attribute().equals(attribute));
  }

  private static List<ActiveEffect> named(ActorState actor, String name) {
    return actor.effects().stream().filter(effect -> effect.name().equals(name)).toList();
  }

  private void report(Odd odd, ActorState other, Owned owned, String attribute, Changes changes) {
    StreamState client = owned.client;
    StreamState server = requireNonNull(match.server());
    ActiveEffect effect = odd.effect();
    List<ActiveEffect> twins = effect == null ? List.of() : named(other, effect.name());
    if (twins.stream().anyMatch(twin -> twin.fact().mods() == null)) {
      return;
    }
    Step onClient = latest(changes, true, effect);
    Step onServer = latest(changes, false, effect);
    Cause cause;
    if (effect == null) {
      cause = ModifierDivergence.UNKNOWN;
    } else if (twins.size() >= named(effect.actor(), effect.name()).size()) {
      cause =
          twins.stream().anyMatch(ActiveEffect::isInhibited)
              ? ModifierDivergence.INHIBITED
              : ModifierDivergence.MAGNITUDE;
    } else if (odd.side().isClient()) {
      cause = ModifierDivergence.LEFT_ON_CLIENT;
    } else if (onClient != null
        && onClient.fact() instanceof Fact.EffectRemoved
        && !requireNonNull(onClient.effect()).isPredicted()
        && onClient.time() >= effect.appliedAt()) {
      cause = ModifierDivergence.REMOVED_ON_CLIENT;
    } else if (effect.actor().mode() != null) {
      cause = ModifierDivergence.NOT_REPLICATED;
    } else {
      // The mode may be Minimal, which sends no effects to anyone.
      return;
    }
    Step at = onClient != null ? onClient : onServer != null ? onServer : changes.steps.getFirst();
    double since = effect == null ? at.time() : effect.appliedAt();
    double sentSince = odd.side().isClient() ? since - match.settleTime(client) : since;
    String modifier =
        odd.mod().op().label()
            + " "
            + Words.value(odd.mod().magnitude())
            + (effect == null ? "" : " from " + effect.name());
    context
        .report(cause, attribute, at)
        .client(client)
        .on(at.key() == null && onServer != null ? onServer.key() : at.key())
        .given(client.completeness(EventCategory.EFFECTS, since, match.now()))
        .given(server.completeness(EventCategory.EFFECTS, sentSince, match.now()))
        .evidence(onClient, describe(onClient))
        .evidence(onServer, describe(onServer))
        .submit(
            attribute
                + " had "
                + modifier
                + (odd.side().isClient()
                    ? " on " + client.name() + " and not on the server"
                    : " on the server and not on " + client.name()));
  }

  /** One side's last step about effects of that name, or about any if there is no effect. */
  private static @Nullable Step latest(
      Changes changes, boolean onClient, @Nullable ActiveEffect effect) {
    for (Step step : changes.steps) {
      if (step.onClient() == onClient
          && (effect == null
              || (step.effect() != null && step.effect().name().equals(effect.name())))) {
        return step;
      }
    }
    return null;
  }

  private static String describe(@Nullable Step step) {
    if (step == null) {
      return "";
    }
    String who = step.onClient() ? "the client " : "the server ";
    ActiveEffect effect = step.effect();
    if (effect == null || step.fact() instanceof Fact.Attribute) {
      return who + "listed its modifiers";
    } else if (step.fact() instanceof Fact.EffectApplied) {
      return who + (step.onClient() ? "received " : "applied ") + effect.name();
    }
    return who
        + (step.fact() instanceof Fact.EffectRemoved ? "removed " : "changed ")
        + (effect.isPredicted() ? "its prediction of " : "")
        + effect.name();
  }
}
