package gastrace.parsers.capture;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Labelled;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.Stall;
import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.event.TraceStream;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An event as the named fields of its capture line. Defaults are left out. */
public final class CaptureFields {
  /** A value that is JSON text already. */
  public record RawJson(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  private static final RawJson NULL = new RawJson("null");

  private final BiConsumer<String, Object> fields;

  private CaptureFields(BiConsumer<String, Object> fields) {
    this.fields = fields;
  }

  /** Values are strings, numbers, booleans, lists, maps and {@link RawJson}. */
  public static Map<String, Object> of(Event event) {
    Map<String, Object> fields = new LinkedHashMap<>();
    each(event, fields::put);
    return fields;
  }

  /** The same without a map. A field may come twice, and then its later value counts. */
  public static void each(Event event, BiConsumer<String, Object> fields) {
    CaptureFields line = new CaptureFields(fields);
    line.put("ev", "").put("stream", event.stream().name());
    if (event.fact() instanceof Fact.Header declared) {
      line.header(event.stream(), declared.header())
          .putIf(!Double.isNaN(event.t()), "t", event.t());
      return;
    }
    line.put("t", Double.isNaN(event.t()) ? NULL : event.t())
        .put("frame", event.frame())
        .put("actor", event.actor())
        .put("source", event.source())
        .putIf(event.key() != Event.UNKNOWN, "key", event.key())
        .putIf(event.serverKey(), "serverKey", true)
        .put("client", event.client())
        .putIf(event.spec() != Event.UNKNOWN, "spec", event.spec());
    line.fact(event.fact());
    line.putAll("inferred", new TreeSet<>(event.inferred()));
  }

  private CaptureFields header(TraceStream stream, StreamHeader header) {
    return ev("header")
        .put("format", "gastrace")
        .put("version", CaptureJson.VERSION)
        .put("side", stream.side().label())
        .put("player", header.player())
        .put("session", header.session())
        .putIf(header.listen(), "listen", true)
        .put("engine", header.engine() == null ? null : header.engine().text())
        .put("map", header.map())
        .putIf(!header.cvars().isEmpty(), "cvars", header.cvars())
        .put("records", header.records().stream().sorted().map(EventCategory::label).toList())
        .put(
            "start",
            Double.isNaN(header.start())
                ? null
                : Instant.ofEpochMilli(Math.round(header.start() * 1000)).toString())
        .put("logProcess", header.process());
  }

  private void fact(Fact fact) {
    if (fact instanceof Fact.OfAbility named) {
      ability(named);
    } else if (fact instanceof Fact.ActorDeclared actor) {
      ev("actor")
          .put("name", actor.name())
          .putIf(actor.setsOwner(), "owner", actor.owner() == null ? NULL : actor.owner())
          .put("mode", actor.mode())
          .putIf(actor.setsAvatar(), "avatar", actor.avatar() == null ? NULL : actor.avatar())
          .put("was", actor.was());
    } else if (fact instanceof Fact.KeyOpened opened) {
      ev("key.opened")
          .putIf(opened.parent() > 0, "parent", opened.parent())
          .putIf(opened.root() > 0, "root", opened.root());
    } else if (fact instanceof Fact.KeySent sent) {
      ev("key.sent").put("rpc", sent.rpc());
    } else if (fact instanceof Fact.EffectApplied applied) {
      applied(applied);
    } else if (fact instanceof Fact.EffectChanged changed) {
      ev("effect.changed")
          .handle(changed.handle())
          .put("stacks", changed.stacks())
          .put("inhibited", changed.inhibited())
          .mods(changed.mods());
    } else if (fact instanceof Fact.EffectRemoved removed) {
      ev("effect.removed").handle(removed.handle());
    } else if (fact instanceof Fact.EffectBlocked blocked) {
      ev("effect.blocked")
          .put("effect", blocked.effect())
          .put("reason", blocked.reason())
          .put("ownedTags", blocked.ownedTags());
    } else if (fact instanceof Fact.Attribute value) {
      ev("attribute")
          .put("attribute", value.attribute())
          .put("current", value.current())
          .put("base", value.base())
          .put("cause", label(value.cause()))
          .putIf(!value.replicates(), "replicates", false)
          .put("previous", value.previous())
          .handle(value.handle())
          .mods(value.mods());
    } else if (fact instanceof Fact.CueSent sent) {
      ev("cue.sent")
          .put("cue", sent.cue())
          .put("event", sent.event().label())
          .putIf(sent.viaList(), "via", "list")
          .params(sent.params());
    } else if (fact instanceof Fact.CuePlayed played) {
      ev("cue.played")
          .put("cue", played.cue())
          .put("event", played.event().label())
          .put("origin", label(played.origin()))
          .put("effect", played.effect())
          .params(played.params());
    } else if (fact instanceof Fact.Tag tag) {
      ev("tag").put("tag", tag.tag()).put("count", tag.count());
    } else if (fact instanceof Fact.EventFired fired) {
      ev("event.fired").put("tag", fired.tag());
    } else if (fact instanceof Fact.MontageStarted started) {
      ev("montage.started").put("montage", started.montage());
    } else if (fact instanceof Fact.MontageStopped stopped) {
      ev("montage.stopped").put("montage", stopped.montage());
    } else if (fact instanceof Fact.EngineWarning warning) {
      ev("engine.warning").put("name", warning.name()).put("text", warning.text());
    } else if (fact instanceof Fact.Stalled stalled) {
      ev(stalled.kind() == Stall.Kind.DISCONNECT ? "timeout" : "hitch")
          .putIf(stalled.seconds() > 0, "duration", stalled.seconds());
    } else if (fact instanceof Fact.Dropped dropped) {
      ev("dropped")
          .put("count", dropped.count())
          .putIf(dropped.gap() != Fact.Gap.LOST, "gap", label(dropped.gap()));
    } else {
      ev(bareKind(fact));
    }
  }

  private static String bareKind(Fact fact) {
    if (fact instanceof Fact.KeyAcked) {
      return "key.acked";
    } else if (fact instanceof Fact.KeyCaughtUp) {
      return "key.caught_up";
    } else if (fact instanceof Fact.KeyRejected) {
      return "key.rejected";
    } else if (fact instanceof Fact.ActorGone) {
      return "actor.gone";
    }
    return fact instanceof Fact.End ? "end" : "tick";
  }

  private void ability(Fact.OfAbility fact) {
    put("ability", fact.ability());
    if (fact instanceof Fact.AbilityRejected rejected) {
      ev("ability.rejected").put("reason", rejected.reason()).put("check", rejected.check());
    } else if (fact instanceof Fact.TargetData data) {
      ev("target_data").putAll("targets", data.targets());
    } else if (fact instanceof Fact.AbilityEnded ended) {
      ev("ability.ended").put("cancelled", ended.cancelled());
    } else if (fact instanceof Fact.AbilityActivated) {
      ev("ability.activated");
    } else {
      ev(fact instanceof Fact.AbilityAccepted ? "ability.accepted" : "ability.committed");
    }
  }

  private void applied(Fact.EffectApplied effect) {
    ev("effect.applied")
        .put("effect", effect.effect())
        .put("origin", Objects.<Object>requireNonNullElse(label(effect.origin()), NULL))
        .put("policy", Objects.<Object>requireNonNullElse(label(effect.policy()), NULL))
        .handle(effect.handle())
        .mods(effect.mods())
        .putIf(effect.stacks() != 1, "stacks", effect.stacks())
        .putIf(!effect.scalesWithStacks(), "scalesWithStacks", false)
        .putIf(!Double.isNaN(effect.duration()), "duration", effect.duration())
        .putIf(effect.period() > 0, "period", effect.period())
        .putAll("executions", effect.executions())
        .putAll("tags", effect.tags())
        .putAll("cues", effect.cues())
        .putIf(effect.inhibited(), "inhibited", true);
  }

  private CaptureFields mods(@Nullable List<Modifier> mods) {
    return put("mods", mods == null ? null : mods.stream().map(CaptureFields::modifier).toList());
  }

  private static Map<String, Object> modifier(Modifier mod) {
    Map<String, Object> fields = new LinkedHashMap<>();
    new CaptureFields(fields::put)
        .putIf(!mod.attribute().isEmpty(), "attribute", mod.attribute())
        .put("op", mod.op().label())
        .put("magnitude", mod.magnitude())
        .putIf(mod.channel() != 0, "channel", mod.channel())
        .putIf(!mod.qualifies(), "qualifies", false)
        .handle(mod.handle())
        .putIf(mod.predicted(), "predicted", true);
    return fields;
  }

  private void params(Map<String, String> params) {
    Map<String, RawJson> raw = new LinkedHashMap<>();
    params.forEach((name, json) -> raw.put(name, new RawJson(json)));
    putIf(!raw.isEmpty(), "params", raw);
  }

  private static @Nullable String label(Labelled value) {
    return value.name().equals("UNKNOWN") ? null : value.label();
  }

  private CaptureFields ev(String kind) {
    return put("ev", kind);
  }

  private CaptureFields handle(long handle) {
    return putIf(handle != Fact.NO_HANDLE, "handle", handle);
  }

  private CaptureFields putAll(String field, Collection<String> values) {
    return putIf(!values.isEmpty(), field, values);
  }

  private CaptureFields putIf(boolean wanted, String field, @Nullable Object value) {
    return wanted ? put(field, value) : this;
  }

  private CaptureFields put(String field, @Nullable Object value) {
    if (value != null) {
      fields.accept(field, value);
    }
    return this;
  }
}
