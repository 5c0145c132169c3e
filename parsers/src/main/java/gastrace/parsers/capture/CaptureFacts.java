package gastrace.parsers.capture;

import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.Origin;
import gastrace.parsers.event.Policy;
import gastrace.parsers.event.Side;
import gastrace.parsers.event.Stall;
import gastrace.parsers.event.ValueCause;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds the fact that a capture line states, checking the fields that its kind needs. */
final class CaptureFacts {
  /** The events without which a core bug goes unseen. */
  private static final List<String> CORE_EVENTS =
      List.of(
          "key.opened",
          "key.caught_up",
          "key.rejected",
          "ability.activated",
          "ability.accepted",
          "ability.rejected",
          "effect.applied",
          "effect.changed",
          "effect.removed",
          "effect.blocked",
          "attribute",
          "cue.sent",
          "cue.played");

  private static final int ENDING = 2;

  private final AssetNames names = new AssetNames();

  /** Gives null for a kind that this version does not know. */
  @Nullable Fact of(String ev, CaptureObject o, Side side) {
    return switch (ev) {
      case "actor" -> {
        need(o, o.actor, "actor");
        yield new Fact.ActorDeclared(
            o.name, o.setsOwner, o.owner, o.mode, o.setsAvatar, o.avatar, o.was);
      }
      case "actor.gone" -> new Fact.ActorGone();
      case "key.opened" -> keyed(o, new Fact.KeyOpened(o.parent, o.root));
      case "key.sent" -> keyed(o, new Fact.KeySent(o.rpc));
      case "key.acked" -> keyed(o, new Fact.KeyAcked());
      case "key.caught_up" -> keyed(o, new Fact.KeyCaughtUp());
      case "key.rejected" -> keyed(o, new Fact.KeyRejected());
      case "ability.activated" ->
          new Fact.AbilityActivated(names.of(need(o, o.ability, "ability")));
      case "ability.accepted" -> keyed(o, new Fact.AbilityAccepted(asset(o.ability)));
      case "ability.rejected" -> new Fact.AbilityRejected(asset(o.ability), o.reason, o.check);
      case "ability.committed" -> new Fact.AbilityCommitted(asset(o.ability));
      case "target_data" -> new Fact.TargetData(asset(o.ability), o.targets);
      case "ability.ended" -> new Fact.AbilityEnded(asset(o.ability), o.cancelled);
      case "effect.applied" -> applied(o, side);
      case "effect.changed" ->
          new Fact.EffectChanged(handle(o), o.stacks, o.inhibited, effectMods(o));
      case "effect.removed" -> new Fact.EffectRemoved(handle(o));
      case "effect.blocked" ->
          new Fact.EffectBlocked(names.of(need(o, o.effect, "effect")), o.reason, o.ownedTags);
      case "attribute" ->
          new Fact.Attribute(
              need(o, o.attribute, "attribute"),
              need(o, o.current, "current"),
              o.base,
              valueCause(o.cause),
              o.mods,
              o.previous,
              o.handle,
              o.replicates);
      case "cue.sent" ->
          new Fact.CueSent(need(o, o.cue, "cue"), cueEvent(o), o.params, "list".equals(o.via));
      case "cue.played" ->
          new Fact.CuePlayed(
              need(o, o.cue, "cue"), cueEvent(o), origin(o.origin), o.params, asset(o.effect));
      case "tag" -> new Fact.Tag(need(o, o.tag, "tag"), need(o, o.count, "count").intValue());
      case "event.fired" -> new Fact.EventFired(need(o, o.tag, "tag"), false);
      case "montage.started" -> new Fact.MontageStarted(names.of(need(o, o.montage, "montage")));
      case "montage.stopped" -> new Fact.MontageStopped(names.of(need(o, o.montage, "montage")));
      case "engine.warning" -> need(o, o.warning, "name");
      case "dropped" -> new Fact.Dropped(Objects.requireNonNullElse(o.count, 0L), gap(o.gap));
      case "hitch" -> new Fact.Stalled(Stall.Kind.HITCH, o.duration);
      case "timeout" -> new Fact.Stalled(Stall.Kind.DISCONNECT, Double.NaN);
      case "end" -> new Fact.End();
      default -> null;
    };
  }

  private Fact applied(CaptureObject o, Side side) {
    Policy policy = policy(o.policy);
    if (o.handle == Fact.NO_HANDLE
        && o.period <= 0
        && (policy == Policy.DURATION || policy == Policy.INFINITE)) {
      throw new MalformedEvent("a lasting effect needs \"handle\"");
    }
    Origin origin = origin(o.origin);
    return new Fact.EffectApplied(
        names.of(need(o, o.effect, "effect")),
        origin == Origin.UNKNOWN && side == Side.SERVER ? Origin.AUTHORITY : origin,
        policy,
        o.handle,
        effectMods(o),
        Objects.requireNonNullElse(o.stacks, 1),
        o.scalesWithStacks,
        o.duration,
        o.period,
        o.executions,
        o.tags,
        o.cues,
        false,
        Objects.requireNonNullElse(o.inhibited, false));
  }

  private static @Nullable List<Modifier> effectMods(CaptureObject o) {
    if (o.mods != null) {
      for (Modifier mod : o.mods) {
        if (mod.attribute().isEmpty()) {
          throw new MalformedEvent("a modifier needs \"attribute\"");
        }
      }
    }
    return o.mods;
  }

  private @Nullable String asset(@Nullable String name) {
    return name == null ? null : names.of(name);
  }

  private static Fact keyed(CaptureObject o, Fact fact) {
    if (o.key == Event.UNKNOWN) {
      throw missing(o, "key");
    }
    return fact;
  }

  private static long handle(CaptureObject o) {
    if (o.handle == Fact.NO_HANDLE) {
      throw missing(o, "handle");
    }
    return o.handle;
  }

  private static <T> T need(CaptureObject o, @Nullable T value, String field) {
    if (value == null) {
      throw missing(o, field);
    }
    return value;
  }

  private static MalformedEvent missing(CaptureObject o, String field) {
    return new MalformedEvent(o.ev + " needs \"" + field + "\"");
  }

  private static CueEvent cueEvent(CaptureObject o) {
    CueEvent event = CueEvent.named(need(o, o.event, "event"));
    if (event == null) {
      throw unknown("event", o.event);
    }
    return event;
  }

  private static Origin origin(@Nullable String name) {
    return name == null
        ? Origin.UNKNOWN
        : switch (name) {
          case "predicted" -> Origin.PREDICTED;
          case "replicated" -> Origin.REPLICATED;
          case "authority" -> Origin.AUTHORITY;
          case "local" -> Origin.LOCAL;
          default -> throw unknown("origin", name);
        };
  }

  private static Policy policy(@Nullable String name) {
    return name == null
        ? Policy.UNKNOWN
        : switch (name) {
          case "instant" -> Policy.INSTANT;
          case "duration" -> Policy.DURATION;
          case "infinite" -> Policy.INFINITE;
          default -> throw unknown("policy", name);
        };
  }

  private static ValueCause valueCause(@Nullable String name) {
    return name == null
        ? ValueCause.UNKNOWN
        : switch (name) {
          case "initial" -> ValueCause.INITIAL;
          case "local" -> ValueCause.LOCAL;
          case "replicated" -> ValueCause.REPLICATED;
          default -> throw unknown("cause", name);
        };
  }

  private static Fact.Gap gap(@Nullable String name) {
    if ("travel".equals(name)) {
      return Fact.Gap.TRAVEL;
    }
    return "unreadable".equals(name) ? Fact.Gap.UNREADABLE : Fact.Gap.LOST;
  }

  private static MalformedEvent unknown(String field, @Nullable String value) {
    return new MalformedEvent("unknown " + field + " \"" + value + "\"");
  }

  /** The event that an unknown name differs from only in case, punctuation or ending, if any. */
  static @Nullable String misspeltAs(String ev) {
    String written = letters(ev);
    for (String known : CORE_EVENTS) {
      String full = letters(known);
      if (written.length() <= full.length() + ENDING
          && written.startsWith(full.substring(0, full.length() - ENDING))) {
        return known;
      }
    }
    return null;
  }

  private static String letters(String ev) {
    return ev.toLowerCase(Locale.ROOT)
        .replace(".", "")
        .replace("_", "")
        .replace("-", "")
        .replace(" ", "");
  }
}
