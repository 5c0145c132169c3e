package gastrace.parsers.model.effect;

import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.TagState;
import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.BlockReason;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.model.effect.Refusal.Blocker;
import gastrace.parsers.model.effect.Refusal.Difference;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds the tag behind a refusal. Successful applications show which tags it cannot have been. */
final class BlockingTags {
  private static final int MAX_EFFECTS = 10_000;

  /**
   * The tags that the target had at some successful application on either side, and at all of them.
   */
  private record Seen(Set<String> ever, Set<String> always) {}

  private final Map<String, Seen> byEffect = new LinkedHashMap<>();

  BlockingTags(Match match) {
    match.on(
        Fact.EffectApplied.class,
        StreamFilter.ALL.showing(Capability.TAGS_AND_EVENTS),
        this::learn);
  }

  private void learn(Step step, Fact.EffectApplied applied) {
    if (step.key() == null || step.attemptedEffect() == null) {
      return;
    }
    ActorState target = step.actor();
    Seen known = byEffect.get(applied.effect());
    Seen seen =
        known != null ? known : new Seen(new HashSet<>(), new HashSet<>(target.tags().names()));
    target
        .tags()
        .forEach(
            (tag, state) -> {
              if (wasThere(tag, state.count(), applied)) {
                seen.ever().add(tag);
              }
            });
    if (!seen.always().isEmpty()) {
      seen.always().removeIf(tag -> !wasThere(tag, target.countOf(tag), applied));
    }
    if (known == null) {
      byEffect.put(applied.effect(), seen);
      Eldest.trim(byEffect, MAX_EFFECTS);
    }
  }

  /** A tag that the effect grants itself says nothing of what its target had. */
  private static boolean wasThere(String tag, int count, Fact.EffectApplied applied) {
    return count > 0 && !includes(applied.tags(), tag);
  }

  /** False if the effect has been seen to apply with the tag as the refusing side had it. */
  private boolean mayBeTested(String effect, String tag, boolean present) {
    Seen seen = byEffect.get(effect);
    return seen == null || (present ? !seen.ever().contains(tag) : seen.always().contains(tag));
  }

  Blocker explain(Dispute dispute) {
    Fact.EffectBlocked block = dispute.block();
    Set<String> suspects = new TreeSet<>(Attempts.targetOf(dispute.applied()).tags().names());
    suspects.addAll(Attempts.targetOf(dispute.blocked()).tags().names());
    boolean named = suspects.stream().anyMatch(tag -> includes(block.namedTags(), tag));
    String inFlight = null;
    String lasting = null;
    for (String tag : suspects) {
      boolean present = had(dispute.blocked(), tag);
      boolean tested =
          named ? includes(block.namedTags(), tag) : mayBeTested(block.effect(), tag, present);
      if (!tested || had(dispute.applied(), tag) == present) {
        continue;
      }
      if (!turns(dispute.applied(), tag, present, dispute.clock())
          && (!turns(dispute.blocked(), tag, !present, dispute.clock())
              || wasNeverSent(dispute, tag))) {
        lasting = tag;
      } else if (inFlight == null || !AssetNames.isCooldown(tag)) {
        inFlight = tag;
      }
    }
    if (lasting != null) {
      Completeness seen = dispute.completeness(EventCategory.TAGS, 1);
      return new Blocker(Difference.LASTING_TAG, lasting, seen.uncertainIf(inFlight != null));
    } else if (inFlight != null) {
      return AssetNames.isCooldown(inFlight) && !named
          ? new Blocker(Difference.ONLY_COOLDOWN_TAG, inFlight, Completeness.UNCERTAIN)
          : new Blocker(Difference.TAG_IN_FLIGHT, inFlight, Completeness.COMPLETE);
    }
    return block.kind() == BlockReason.TAG_REQUIREMENTS
            && !dispute.blocked().onClient()
            && dispute.both(stream -> stream.records(EventCategory.TAGS))
        ? new Blocker(Difference.SAME_TAGS, "", Completeness.COMPLETE)
        : Blocker.NOT_SEEN;
  }

  private static boolean had(Step attempt, String tag) {
    if (attempt.fact() instanceof Fact.EffectBlocked blocked && blocked.ownedTags() != null) {
      return includes(blocked.ownedTags(), tag);
    }
    TagState state = Attempts.targetOf(attempt).tags().get(tag);
    if (!(attempt.fact() instanceof Fact.EffectApplied applied && includes(applied.tags(), tag))) {
      return state != null && state.countBefore(attempt.event()) > 0;
    }
    // A hook may report the tags that an effect grants before the effect itself.
    boolean present = false;
    for (TagState.Change change : changes(attempt, tag)) {
      present = change.frame() < attempt.event().frame() ? change.count() > 0 : present;
    }
    return present;
  }

  /** Whether a tag comes, or goes, before an attempt has settled. */
  private static boolean turns(Step attempt, String tag, boolean comes, SettlingClock clock) {
    return changes(attempt, tag).stream()
        .filter(change -> change.order() > attempt.event().order() && (change.count() > 0) == comes)
        .anyMatch(change -> change.time() <= clock.settledAt(attempt.time()));
  }

  /** A tag that the server held for long was there to be sent, so its going explains nothing. */
  private static boolean wasNeverSent(Dispute dispute, String tag) {
    Step blocked = dispute.blocked();
    double since = Double.NaN;
    for (TagState.Change change : changes(blocked, tag)) {
      if (change.order() < blocked.event().order()) {
        since = change.count() == 0 ? Double.NaN : Double.isNaN(since) ? change.time() : since;
      } else if (change.count() == 0) {
        return !blocked.onClient()
            && blocked.stream().clock().between(since, change.time())
                > 2 * dispute.clock().settle();
      }
    }
    return false;
  }

  private static List<TagState.Change> changes(Step attempt, String tag) {
    TagState state = Attempts.targetOf(attempt).tags().get(tag);
    return state == null ? List.of() : state.changes();
  }

  /** A tag is there when a child of it is. */
  private static boolean includes(List<String> tags, String tag) {
    for (String own : tags) {
      if (TagState.isWithin(own, tag)) {
        return true;
      }
    }
    return false;
  }
}
