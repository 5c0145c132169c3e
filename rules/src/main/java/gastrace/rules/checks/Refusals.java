package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.TagState;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Player;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Recent;
import gastrace.rules.engine.Cause;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Works out why one side refused an effect that the other applied, and whether that is mere
 * latency.
 */
final class Refusals {
  private static final int MAX_EFFECTS = 10_000;

  /** {@code detail} continues the sentence about the refusal. */
  record Reason(Cause cause, String detail, Completeness sight) {}

  private final Match match;
  private final TestedTags tested = new TestedTags();

  /**
   * Effects that a client has predicted in an activation's own window, and so most likely on
   * itself.
   */
  private final Set<String> selfApplied = new HashSet<>();

  /**
   * For logs, which show no tags: each side's lasting effects that came or went without being
   * predicted.
   */
  private final Recent<StreamState, Step> changes;

  Refusals(Match match) {
    this.match = match;
    Timing timing = match.timing();
    this.changes = new Recent<>(timing::keyMemory);
  }

  void onStep(Step step) {
    ActiveEffect effect = step.fact() instanceof Fact.Attribute ? null : step.effect();
    if (effect != null
        && effect.isPredicted()
        && !step.stream().fromLog()
        && step.fact() instanceof Fact.EffectApplied) {
      tested.onPredicted(effect);
    } else if (effect != null
        && effect.isPredicted()
        && step.stream().fromLog()
        && step.key() != null
        && step.key().isActivation()
        && selfApplied.size() < MAX_EFFECTS) {
      selfApplied.add(effect.name());
    } else if (effect != null
        && step.stream().fromLog()
        && !effect.isPredicted()
        && (step.fact() instanceof Fact.EffectApplied
            || step.fact() instanceof Fact.EffectRemoved)) {
      changes.add(step.stream(), step, step.time());
    }
  }

  Reason explain(Step onClient, Step onServer, Step blocked) {
    String said = Objects.requireNonNullElse(((Fact.EffectBlocked) blocked.fact()).reason(), "");
    double settle = match.settleTime(onClient.stream());
    Completeness attempts = sight(EventCategory.EFFECTS, onClient, onServer, 0);
    Cause named = named(said);
    if (named != null) {
      return new Reason(named, "", attempts);
    } else if (onClient.stream().fromLog() || onServer.stream().fromLog()) {
      return byEffects(
          onClient,
          onServer,
          blocked,
          attempts.worse(sight(EventCategory.EFFECTS, onClient, onServer, settle)));
    }
    return byTags(onClient, onServer, blocked, said, attempts);
  }

  private static @Nullable Cause named(String said) {
    // A tag, such as Status.Immune, is no name of a mechanism.
    String word = said.contains(".") ? "" : said.toLowerCase(Locale.ROOT);
    if (word.contains("chance")) {
      return CanApplyDivergence.CHANCE;
    } else if (word.contains("immun")) {
      return CanApplyDivergence.IMMUNITY;
    } else if (word.contains("custom")) {
      return CanApplyDivergence.CUSTOM;
    } else if (word.contains("stack") || word.contains("overflow")) {
      return CanApplyDivergence.STACK_LIMIT;
    }
    return word.contains("removal") ? CanApplyDivergence.REMOVAL_TAGS : null;
  }

  private static Completeness sight(
      EventCategory category, Step onClient, Step onServer, double after) {
    double until = Math.max(onClient.time(), onServer.time()) + after;
    return onClient.stream()
        .completeness(category, onClient.time(), until)
        .worse(onServer.stream().completeness(category, onServer.time(), until));
  }

  private Reason byTags(
      Step onClient, Step onServer, Step blocked, String said, Completeness attempts) {
    double settle = match.settleTime(onClient.stream());
    Map<String, TagState> ours = tags(onClient);
    Map<String, TagState> theirs = tags(onServer);
    Set<String> names = new TreeSet<>(ours.keySet());
    names.addAll(theirs.keySet());
    if (names.stream().anyMatch(said::contains)) {
      names.removeIf(tag -> !said.contains(tag));
    }
    String inFlight = null;
    String lasting = null;
    for (String tag : names) {
      boolean there = has(theirs.get(tag), tag, onServer);
      if (has(ours.get(tag), tag, onClient) != there
          && (said.contains(tag)
              || tested.mayExplainRefusal(
                  ((Fact.EffectBlocked) blocked.fact()).effect(),
                  tag,
                  there != blocked.onClient()))) {
        boolean converges =
            turns(ours.get(tag), there, onClient, settle)
                || turns(theirs.get(tag), !there, onServer, settle);
        inFlight = converges && (inFlight == null || !isCooldown(tag)) ? tag : inFlight;
        lasting = converges ? lasting : tag;
      }
    }
    if (inFlight == null && lasting == null) {
      boolean removalOnly =
          said.toLowerCase(Locale.ROOT).contains("tag")
              && !blocked.onClient()
              && onClient.stream().records(EventCategory.TAGS)
              && onServer.stream().records(EventCategory.TAGS);
      return new Reason(
          removalOnly ? CanApplyDivergence.REMOVAL_TAGS : CanApplyDivergence.UNKNOWN, "", attempts);
    }
    Completeness completeness =
        attempts.worse(sight(EventCategory.TAGS, onClient, onServer, settle));
    if (lasting == null && inFlight != null && isCooldown(inFlight) && !said.contains(inFlight)) {
      return new Reason(
          CanApplyDivergence.UNKNOWN,
          "; only " + inFlight + " differed between the sides",
          attempts.worse(Completeness.UNCERTAIN));
    } else if (lasting == null) {
      return new Reason(
          latency(blocked),
          "; " + inFlight + " differed between the sides, and later agreed",
          attempts);
    }
    return new Reason(
        CanApplyDivergence.LOOSE_TAG,
        "; " + lasting + " differed between the sides, and stayed so",
        inFlight == null ? completeness : completeness.worse(Completeness.UNCERTAIN));
  }

  private static Map<String, TagState> tags(Step attempt) {
    ActiveEffect effect = attempt.effect();
    ActorState actor =
        effect != null ? effect.actor() : attempt.stream().world().actor(attempt.event().actor());
    return actor == null ? Map.of() : actor.tags();
  }

  private static boolean has(@Nullable TagState state, String tag, Step attempt) {
    if (attempt.fact() instanceof Fact.EffectBlocked blocked && blocked.ownedTags() != null) {
      return TestedTags.includes(blocked.ownedTags(), tag);
    }
    // A hook may report the tags that an effect grants before the effect itself.
    if (attempt.fact() instanceof Fact.EffectApplied applied && TestedTags.grants(applied, tag)) {
      return state != null
          && state.changes().stream()
              .filter(change -> change.frame() < attempt.event().frame())
              .reduce((earlier, later) -> later)
              .filter(change -> change.count() > 0)
              .isPresent();
    }
    return state != null && state.countBefore(attempt.event()) > 0;
  }

  /** Whether a tag comes or goes soon after an attempt. */
  private static boolean turns(
      @Nullable TagState state, boolean present, Step attempt, double within) {
    return state != null
        && state.changes().stream()
            .anyMatch(
                change ->
                    change.order() > attempt.event().order()
                        && change.time() <= attempt.time() + within
                        && (change.count() > 0) == present);
  }

  /**
   * A race needs an effect that came or went on the server less than a round trip before its
   * attempt.
   */
  private Reason byEffects(Step onClient, Step onServer, Step blocked, Completeness completeness) {
    Player player = requireNonNull(onClient.stream().player());
    double settle = match.settleTime(player);
    for (Step change : changes.of(onServer.stream())) {
      double before = onServer.time() - change.time();
      String effect = requireNonNull(change.effect()).name();
      if (before >= 0
          && before <= settle
          && (change.fact() instanceof Fact.EffectApplied) != blocked.onClient()
          && !isCooldown(effect)
          && mayBlock(change, player)) {
        Step arrival = arrivalOf(change, onClient.stream(), settle);
        // What never arrives is on another actor, and most of what players predict is on their own.
        boolean mayBeOnTarget =
            !requireNonNull(change.effect()).applied().hasClientKey()
                && before <= player.roundTrip() + Timing.CLOCK_ERROR;
        if (arrival == null ? mayBeOnTarget : arrival.time() >= onClient.time()) {
          return new Reason(
              latency(blocked),
              "; news of " + effect + " had yet to reach the client",
              completeness);
        }
      }
    }
    return new Reason(CanApplyDivergence.UNKNOWN, "", completeness);
  }

  /**
   * A player predicts its own new effects, and does not its removals. What others give themselves
   * blocks nothing here.
   */
  private boolean mayBlock(Step change, Player player) {
    ActiveEffect effect = requireNonNull(change.effect());
    boolean own = change.key() != null && change.key().player() == player;
    return change.fact() instanceof Fact.EffectRemoved
        || !(own || selfApplied.contains(effect.name()));
  }

  private @Nullable Step arrivalOf(Step change, StreamState client, double within) {
    for (Step arrival : changes.of(client)) {
      if (arrival.time() >= change.time() - Timing.CLOCK_ERROR
          && arrival.time() <= change.time() + within
          && arrival.fact().getClass() == change.fact().getClass()
          && requireNonNull(arrival.effect())
              .name()
              .equals(requireNonNull(change.effect()).name())) {
        return arrival;
      }
    }
    return null;
  }

  /**
   * Cooldowns differ between the sides all the time, and effects hardly ever test them. Only the
   * usual name tells one.
   */
  private static boolean isCooldown(String tagOrEffect) {
    return tagOrEffect.toLowerCase(Locale.ROOT).contains("cooldown");
  }

  private static Cause latency(Step blocked) {
    return blocked.onClient() ? CanApplyDivergence.LINGERING : CanApplyDivergence.TAG_RACE;
  }
}
