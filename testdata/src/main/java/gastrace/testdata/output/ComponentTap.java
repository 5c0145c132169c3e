package gastrace.testdata.output;

import gastrace.testdata.engine.AckRing;
import gastrace.testdata.engine.ActiveEffect;
import gastrace.testdata.engine.Attribute;
import gastrace.testdata.engine.AttributeDef;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.CueEvent;
import gastrace.testdata.engine.Cues;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.engine.Key;
import gastrace.testdata.engine.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the recorder last wrote about one component. Hooks and polls both write the difference. */
final class ComponentTap {
  private record Value(float base, float current) {}

  private record Standing(int stacks, boolean inhibited) {}

  final MontageTap montages = new MontageTap();
  private final RecorderCapture capture;
  private final CaptureLine line;
  private final Component component;
  private final Map<Attribute, Value> values = new HashMap<>();
  private final Map<ActiveEffect, Standing> effects = new HashMap<>();
  private final Map<String, Integer> tagCounts = new LinkedHashMap<>();
  private final List<Runnable> failedAttempts = new ArrayList<>();
  private final int[] ring = new int[AckRing.SLOTS];
  private List<Cues.Listed> listed = List.of();
  private @Nullable String avatar;
  private boolean bound;
  private int polledRevision;

  ComponentTap(RecorderCapture capture, Component component) {
    this.capture = capture;
    this.component = component;
    line = capture.line;
    avatar = component.avatar();
  }

  boolean isBound() {
    return bound;
  }

  /** Returns false once the component has gone. */
  boolean poll() {
    if (component.isGone()) {
      capture.on("actor.gone", component).end();
      return false;
    }
    if (bound
        && polledRevision == component.revision()
        && failedAttempts.isEmpty()
        && !montages.hasChanges()) {
      return true;
    }
    bound = true;
    polledRevision = component.revision();
    if (!Objects.equals(avatar, component.avatar())) {
      avatar = component.avatar();
      capture.declare(component).end();
    }
    component.attributes.all().forEach(attribute -> observe(attribute, false));
    component.effects.active().forEach(this::observe);
    failedAttempts.forEach(Runnable::run);
    failedAttempts.clear();
    component.tags.counts().keySet().forEach(tag -> observeTag(tag, true));
    pollCueLists();
    montages.poll(capture, component);
    pollRing();
    return true;
  }

  /** Rollbacks run while a client receives too, so only a new base is put down to replication. */
  void observe(Attribute attribute, boolean evenIfUnchanged) {
    Value now =
        new Value(
            attribute.def.isPlainFloat() ? 0 : attribute.evaluatedBase(), attribute.current());
    Value before = values.put(attribute, now);
    if (now.equals(before) && !evenIfUnchanged) {
      return;
    }
    Key key = component.scopedKey();
    capture.keys.open(component, key);
    capture.value(attribute);
    if (before == null) {
      line.text("cause", "initial");
    } else if (!capture.isReceiving()) {
      line.text("cause", "local");
    } else if (before.base != now.base) {
      line.text("cause", "replicated").inferring("cause");
    }
    if (attribute.def.replication() == AttributeDef.Replication.NONE) {
      line.flag("replicates", false);
    }
    if (key.isValid()) {
      capture.key(key).inferring("key");
    }
    line.end();
  }

  /** Each application onto a stack is written, even one that only refreshes a full stack. */
  void stacked(ActiveEffect effect, Component source) {
    Standing before = effects.get(effect);
    if (before == null) {
      observe(effect);
      return;
    }
    Key key = effect.def.period() > 0 ? Key.NONE : keyOfAttempt(source);
    capture.keys.open(source, key);
    effects.put(effect, new Standing(effect.stacks(), before.inhibited));
    capture.changed(effect).number("stacks", effect.stacks());
    if (source != component) {
      line.text("source", capture.id(source.actor));
    }
    capture.key(key).inferring("key").end();
  }

  /** The engine announces a known effect again when it lifts an inhibition that no poll saw. */
  void addedOrRestored(ActiveEffect effect) {
    Standing before = effects.get(effect);
    if (before != null && !before.inhibited) {
      effects.put(effect, new Standing(before.stacks, true));
      capture.changed(effect).flag("inhibited", true).end();
    }
    observe(effect);
  }

  void observe(ActiveEffect effect) {
    Standing now = new Standing(effect.stacks(), effect.isInhibited());
    Standing before = effects.put(effect, now);
    if (before == null) {
      if (effect.origin == Origin.PREDICTED) {
        capture.keys.watch(effect.source, effect.key);
      }
      capture.applied(effect, effect.key).end();
    } else if (!before.equals(now)) {
      capture.changed(effect);
      if (before.stacks != now.stacks) {
        line.number("stacks", now.stacks).number("key", 0);
      }
      if (before.inhibited != now.inhibited) {
        line.flag("inhibited", now.inhibited);
      }
      line.end();
    }
  }

  void removed(ActiveEffect effect) {
    if (effects.remove(effect) == null) {
      capture.applied(effect, effect.key).end();
    }
    capture.removed(effect);
  }

  /** The engine announces an execution after its results, so those are stated again. */
  void executed(ActiveEffect effect) {
    if (effect.def.isInstant()) {
      capture.applied(effect, keyOfAttempt(effect.source)).inferring("key").end();
    } else {
      capture.applied(effect, Key.NONE).decimal("period", (float) effect.def.period()).end();
    }
    effect.def.modifiers().forEach(mod -> observe(component.attributes.get(mod.attribute()), true));
  }

  /** A refusal is an attempt that no application followed, which only the next poll can tell. */
  void blocked(Effect effect, Component source, boolean immune, String refusedBy) {
    Key key = keyOfAttempt(source);
    List<String> owned = Capture.ownedTags(component);
    capture.keys.open(source, key);
    failedAttempts.add(
        () -> {
          capture.effect("effect.blocked", component, effect, source, key).inferring("key");
          if (immune) {
            line.text("reason", "immunity");
          } else {
            line.text("reason", reason(effect, refusedBy, owned)).inferring("reason");
          }
          line.texts("ownedTags", owned).end();
        });
  }

  /** The recorder reads it from the effect's components and the tags that the target owned. */
  private static String reason(Effect effect, String refusedBy, List<String> owned) {
    List<String> failing = effect.blockingTags().stream().filter(owned::contains).toList();
    if (!failing.isEmpty()) {
      return "requirement on " + String.join(", ", failing);
    } else if (owned.contains(effect.removingTag())) {
      return "tags that remove it, " + effect.removingTag();
    }
    return refusedBy.equals("ChanceToApply") ? "chance" : "custom";
  }

  /** No hook carries the key that was passed. Abilities usually pass that of their window. */
  private Key keyOfAttempt(Component source) {
    return source.scopedKey().isValid() ? source.scopedKey() : component.scopedKey();
  }

  /** The hook fires only to and from zero. Other counts wait for a poll. */
  void tagChanged(String tag) {
    observeTag(tag, false);
  }

  /** A tag counts towards each of its parents too. */
  private void observeTag(String tag, boolean anyChange) {
    int count = 0;
    for (String held : component.tags.counts().keySet()) {
      if (held.startsWith(tag)
          && (held.length() == tag.length() || held.charAt(tag.length()) == '.')) {
        count += component.tags.count(held);
      }
    }
    int before = tagCounts.getOrDefault(tag, 0);
    if (count != before && (anyChange || count == 0 || before == 0)) {
      tagCounts.put(tag, count);
      capture.tag(component, tag, count);
    }
    int dot = tag.lastIndexOf('.');
    if (dot > 0) {
      observeTag(tag.substring(0, dot), anyChange);
    }
  }

  private void pollCueLists() {
    List<Cues.Listed> now = List.copyOf(component.cues.listed());
    for (Cues.Listed entry : listed) {
      if (!now.contains(entry)) {
        capture.cue("cue.sent", component, entry.cue(), CueEvent.REMOVED).text("via", "list").end();
      }
    }
    for (Cues.Listed entry : now) {
      if (!listed.contains(entry)) {
        capture.listed(component, entry.cue(), entry.key(), CueEvent.WHILE_ACTIVE);
      }
    }
    listed = now;
  }

  /** A slot that was written twice since the last poll shows only its second key. */
  private void pollRing() {
    for (int slot = 0; slot < ring.length; slot++) {
      Key key = component.ring.inSlotOf(slot);
      int number = key.isClientKey() ? key.number() : 0;
      if (number != ring[slot] && number != 0) {
        capture.keys.foundInRing(component, key);
      }
      ring[slot] = number;
    }
  }
}
