package gastrace.cli.history;

import static gastrace.parsers.event.Capability.ABILITY_ENDS;
import static gastrace.parsers.event.Capability.ACCEPTANCES;
import static gastrace.parsers.event.Capability.ACTOR_LIFETIMES;
import static gastrace.parsers.event.Capability.COMMITS_AND_TARGETS;
import static gastrace.parsers.event.Capability.EFFECT_KEYS;
import static gastrace.parsers.event.Capability.EVERY_KEY;
import static gastrace.parsers.event.Capability.SENT_CUES;
import static gastrace.parsers.event.Capability.TAGS_AND_EVENTS;
import static gastrace.parsers.event.EventCategory.ATTRIBUTES;
import static gastrace.parsers.event.EventCategory.CUES;
import static gastrace.parsers.event.EventCategory.EFFECTS;
import static gastrace.parsers.event.EventCategory.EVENTS;
import static gastrace.parsers.event.EventCategory.KEYS;
import static gastrace.parsers.event.EventCategory.MONTAGES;
import static gastrace.parsers.event.EventCategory.TAGS;
import static gastrace.parsers.event.EventCategory.WARNINGS;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Side;
import gastrace.parsers.ledger.StreamState;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each value of {@code ev}: its own fields, and what a stream needs to show every such event. */
public enum EventKind {
  ACTOR("actor", Fact.ActorDeclared.class, null, ACTOR_LIFETIMES, "name owner mode avatar was"),
  ACTOR_GONE("actor.gone", Fact.ActorGone.class, null, ACTOR_LIFETIMES, ""),
  KEY_OPENED("key.opened", Fact.KeyOpened.class, KEYS, EVERY_KEY, "parent root"),
  KEY_SENT("key.sent", Fact.KeySent.class, KEYS, EVERY_KEY, "rpc"),
  KEY_ACKED("key.acked", Fact.KeyAcked.class, KEYS, EVERY_KEY, ""),
  KEY_CAUGHT_UP("key.caught_up", Fact.KeyCaughtUp.class, KEYS, EVERY_KEY, ""),
  KEY_REJECTED("key.rejected", Fact.KeyRejected.class, KEYS, EVERY_KEY, ""),
  ABILITY_ACTIVATED("ability.activated", Fact.AbilityActivated.class, KEYS, ACCEPTANCES, ""),
  ABILITY_ACCEPTED("ability.accepted", Fact.AbilityAccepted.class, KEYS, ACCEPTANCES, ""),
  ABILITY_REJECTED("ability.rejected", Fact.AbilityRejected.class, KEYS, null, "reason check"),
  ABILITY_COMMITTED(
      "ability.committed", Fact.AbilityCommitted.class, KEYS, COMMITS_AND_TARGETS, ""),
  ABILITY_ENDED("ability.ended", Fact.AbilityEnded.class, KEYS, ABILITY_ENDS, "cancelled"),
  TARGET_DATA("target_data", Fact.TargetData.class, KEYS, COMMITS_AND_TARGETS, "targets"),
  EFFECT_APPLIED(
      "effect.applied",
      Fact.EffectApplied.class,
      EFFECTS,
      EFFECT_KEYS,
      "effect origin policy handle mods stacks scalesWithStacks duration period executions tags cues inhibited"),
  EFFECT_CHANGED(
      "effect.changed",
      Fact.EffectChanged.class,
      EFFECTS,
      EFFECT_KEYS,
      "effect origin handle stacks inhibited mods"),
  EFFECT_REMOVED(
      "effect.removed", Fact.EffectRemoved.class, EFFECTS, EFFECT_KEYS, "effect origin handle"),
  EFFECT_BLOCKED(
      "effect.blocked", Fact.EffectBlocked.class, EFFECTS, EFFECT_KEYS, "effect reason ownedTags"),
  ATTRIBUTE(
      "attribute",
      Fact.Attribute.class,
      ATTRIBUTES,
      EFFECT_KEYS,
      "attribute current base previous cause handle mods effect"),
  CUE_SENT("cue.sent", Fact.CueSent.class, CUES, SENT_CUES, "cue event via params"),
  CUE_PLAYED("cue.played", Fact.CuePlayed.class, CUES, null, "cue event origin effect params"),
  TAG("tag", Fact.Tag.class, TAGS, TAGS_AND_EVENTS, "tag count"),
  EVENT_FIRED("event.fired", Fact.EventFired.class, EVENTS, TAGS_AND_EVENTS, "tag"),
  MONTAGE_STARTED(
      "montage.started", Fact.MontageStarted.class, MONTAGES, TAGS_AND_EVENTS, "montage"),
  MONTAGE_STOPPED(
      "montage.stopped", Fact.MontageStopped.class, MONTAGES, TAGS_AND_EVENTS, "montage"),
  ENGINE_WARNING("engine.warning", Fact.EngineWarning.class, WARNINGS, null, "name text"),
  HITCH("hitch", Fact.Stalled.class, null, null, "duration"),
  TIMEOUT("timeout", Fact.Stalled.class, null, null, "duration"),
  DROPPED("dropped", Fact.Dropped.class, null, null, "count gap"),
  END("end", Fact.End.class, null, null, "");

  private final String label;
  private final Class<? extends Fact> fact;
  private final @Nullable EventCategory category;
  private final @Nullable Capability capability;
  private final String fields;

  EventKind(
      String label,
      Class<? extends Fact> fact,
      @Nullable EventCategory category,
      @Nullable Capability capability,
      String fields) {
    this.label = label;
    this.fact = fact;
    this.category = category;
    this.capability = capability;
    this.fields = fields;
  }

  public String label() {
    return label;
  }

  Class<? extends Fact> fact() {
    return fact;
  }

  public @Nullable Capability capability() {
    return capability;
  }

  /** The family that a stream must record; null if it shows these events whatever it records. */
  public @Nullable EventCategory categoryOn(StreamState stream) {
    if (this == ATTRIBUTE && !stream.shows(Capability.BASE_VALUES)) {
      // A log prints values with its effects.
      return EFFECTS;
    }
    return this == ENGINE_WARNING && stream.shows(Capability.WARNINGS) ? null : category;
  }

  /** Whether it is about a key or an ability, whose lines name their actor even in a log. */
  public boolean isAboutKey() {
    return category == KEYS;
  }

  public boolean occursOn(Side side) {
    return switch (this) {
      case KEY_OPENED, KEY_SENT, KEY_CAUGHT_UP, KEY_REJECTED, TIMEOUT -> side == Side.CLIENT;
      case KEY_ACKED, CUE_SENT -> side == Side.SERVER;
      default -> true;
    };
  }

  /** Whether it has a column that not every kind has, whatever the case of the name. */
  public boolean has(String column) {
    return Stream.of(fields.split(" ", -1)).anyMatch(column::equalsIgnoreCase);
  }
}
