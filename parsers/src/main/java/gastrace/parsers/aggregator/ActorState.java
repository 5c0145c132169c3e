package gastrace.parsers.aggregator;

import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.NameMap;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One ability system component as one side sees it. */
public final class ActorState extends Attachable {
  private final NameMap<AttributeState> attributes = new NameMap<>();
  private final NameMap<TagState> tags = new NameMap<>();
  private final Set<ActiveEffect> effects = new LinkedHashSet<>();
  private final boolean magnitudesShow;
  private @Nullable String id;
  private @Nullable String name;
  private @Nullable String owner;
  private @Nullable String mode;
  private @Nullable String avatar;
  private boolean declared;
  private boolean lacksAvatar;
  private double presentSince = Double.POSITIVE_INFINITY;
  private double leftAt = Double.NaN;

  /** How long it had the avatar before this one. */
  private double lastAvatarFrom = Double.POSITIVE_INFINITY;

  private double lastAvatarUntil;

  double mentionedAt;

  /** Whether its stream's client controls it, once that has been looked up. */
  public @Nullable Boolean isOwn;

  ActorState(@Nullable String id, boolean magnitudesShow) {
    this.id = id;
    this.magnitudesShow = magnitudesShow;
  }

  void declare(@Nullable String newId, Fact.ActorDeclared fields, double time) {
    boolean newAvatar = fields.setsAvatar() && !Objects.equals(avatar, fields.avatar());
    if (newAvatar && !lacksAvatar) {
      lastAvatarFrom = presentSince;
      lastAvatarUntil = time;
    }
    presentSince = newAvatar ? time : Math.min(presentSince, time);
    lacksAvatar = fields.setsAvatar() ? fields.avatar() == null : lacksAvatar;
    declared = true;
    id = newId;
    name = fields.name() != null ? fields.name() : name;
    owner = fields.setsOwner() ? fields.owner() : owner;
    mode = fields.mode() != null ? fields.mode() : mode;
    avatar = fields.setsAvatar() ? fields.avatar() : avatar;
  }

  void leave(double time) {
    leftAt = time;
    reset();
    attributes.forEach((attribute, state) -> state.detachAll());
  }

  /** Ends its presence, and drops what trackers have attached to it. */
  void reset() {
    presentSince = Double.POSITIVE_INFINITY;
    detachAll();
    tags.forEach((tag, state) -> state.detachAll());
  }

  double leftAt() {
    return leftAt;
  }

  void forget() {
    attributes.clear();
    tags.clear();
  }

  void add(ActiveEffect effect) {
    effects.add(effect);
    addMods(effect);
  }

  void remove(ActiveEffect effect) {
    effects.remove(effect);
    for (Modifier mod : effect.liveMods()) {
      Aggregator aggregator = attributeOrNew(mod.attribute()).aggregator();
      if (hasAnonymousMods(aggregator)) {
        rebuild(mod.attribute(), aggregator);
      } else {
        aggregator.remove(effect.fact().handle());
      }
    }
  }

  private static boolean hasAnonymousMods(Aggregator aggregator) {
    for (Aggregator.Mod mod : aggregator.mods()) {
      if (mod.handle() == Fact.NO_HANDLE) {
        return true;
      }
    }
    return false;
  }

  /** A snapshot without handles cannot lose one effect's entries, so fall back on the effects. */
  private void rebuild(String attribute, Aggregator aggregator) {
    aggregator.clear();
    for (ActiveEffect effect : effects) {
      for (Modifier mod : effect.liveMods()) {
        if (mod.attribute().equals(attribute)) {
          aggregator.add(entry(effect, mod));
        }
      }
    }
  }

  private void addMods(ActiveEffect effect) {
    // A snapshot may have listed the effect before its own event came.
    for (Modifier mod : effect.liveMods()) {
      attributeOrNew(mod.attribute()).aggregator().remove(effect.fact().handle());
    }
    for (Modifier mod : effect.liveMods()) {
      AttributeState attribute = attributeOrNew(mod.attribute());
      attribute.sawMagnitudes();
      attribute.aggregator().add(entry(effect, mod));
    }
  }

  private static Aggregator.Mod entry(ActiveEffect effect, Modifier mod) {
    int stacks = effect.fact().scalesWithStacks() ? effect.stacks() : 1;
    return new Aggregator.Mod(
        mod.op(),
        mod.op().stacked(mod.magnitude(), stacks),
        mod.channel(),
        mod.qualifies(),
        effect.isPredicted(),
        effect.fact().handle());
  }

  AttributeState attributeOrNew(String attribute) {
    AttributeState state = attributes.get(attribute);
    if (state == null) {
      state = new AttributeState(attribute, magnitudesShow);
      attributes.put(attribute, state);
    }
    return state;
  }

  /** A tag that the stream has not shown yet has a count of 0. */
  public TagState tagOrNew(String tag) {
    TagState state = tags.get(tag);
    if (state == null) {
      state = new TagState();
      tags.put(tag, state);
    }
    return state;
  }

  /** Null for the one actor that stands for every target that a log does not name. */
  public @Nullable String id() {
    return id;
  }

  /** The name to show: the declared one, else the id. */
  public @Nullable String label() {
    return name != null ? name : id;
  }

  /** The controlling player. */
  public @Nullable String owner() {
    return owner;
  }

  /** The replication mode: {@code full}, {@code mixed} or {@code minimal}. */
  public @Nullable String mode() {
    return mode;
  }

  public @Nullable String avatar() {
    return avatar;
  }

  public boolean isDeclared() {
    return declared;
  }

  /** Whether it has been there, declared and with one and the same avatar, since then. */
  public boolean isPresentSince(double time) {
    return !lacksAvatar && presentSince <= time;
  }

  /** As {@link #isPresentSince}, but it may have lost its avatar after {@code until}. */
  public boolean wasPresent(double from, double until) {
    return isPresentSince(from) || (lastAvatarFrom <= from && until < lastAvatarUntil);
  }

  public boolean isGone() {
    return !Double.isNaN(leftAt);
  }

  public @Nullable AttributeState attribute(String attribute) {
    return attributes.get(attribute);
  }

  /** Their names, oldest first. */
  public List<String> attributes() {
    return attributes.names();
  }

  public int countOf(String tag) {
    TagState state = tags.get(tag);
    return state == null ? 0 : state.count();
  }

  public NameMap<TagState> tags() {
    return tags;
  }

  /** The active effects, oldest first. */
  public Set<ActiveEffect> effects() {
    return Collections.unmodifiableSet(effects);
  }
}
