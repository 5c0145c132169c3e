package gastrace.parsers.model.state;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.aggregator.TagState;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.state.TagMismatch.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compares the tags of each client's own actors with the server's, once both have been steady.
 * Other players' loose tags and exact counts are withheld by design.
 */
final class TagTracker {
  private final Match match;
  private final Outlet<TagMismatch> out;
  private final Attachment<TagHistory> histories = new Attachment<>();

  /** The latest effect that each actor refused under a key. */
  private final Attachment<Step> refusals = new Attachment<>();

  TagTracker(Model model) {
    match = model.match();
    out = model.outlet(TagMismatch.ALL);
    StreamFilter tagged = StreamFilter.ALL.showing(Capability.TAGS_AND_EVENTS);
    match.on(Fact.Tag.class, tagged, this::onTag);
    match.on(Fact.EffectApplied.class, tagged, this::onEffect);
    match.on(Fact.EffectBlocked.class, tagged, this::onRefusal);
  }

  private void onTag(Step step, Fact.Tag tag) {
    history(step.stream(), step.actor(), tag.tag(), step.tag()).onCount(step, tag.count());
  }

  private void onEffect(Step step, Fact.EffectApplied applied) {
    if (step.key() != null) {
      for (String tag : applied.tags()) {
        history(step.stream(), step.actor(), tag).keyed = step;
      }
    }
  }

  private void onRefusal(Step step, Fact.EffectBlocked blocked) {
    if (step.key() != null) {
      refusals.set(step.actor(), step);
    }
  }

  private TagHistory history(StreamState stream, ActorState actor, String tag) {
    return history(stream, actor, tag, actor.tagOrNew(tag));
  }

  private TagHistory history(StreamState stream, ActorState actor, String tag, TagState state) {
    TagHistory history = histories.get(state);
    if (history == null) {
      history = new TagHistory(stream, actor, tag, state);
      histories.set(state, history);
    }
    return history;
  }

  /** One tag on one actor of one side. */
  private final class TagHistory extends Comparison {
    final StreamState stream;
    final ActorState actor;
    final String tag;
    final TagState state;

    /** The engine counts lasting cues as tags, by routes that differ between the sides. */
    final boolean isCue;

    @Nullable Step last;
    int count;
    double changedAt = Double.NEGATIVE_INFINITY;

    /** The latest keyed step that bears on the count: the effect, or the window of its frame. */
    @Nullable Step keyed;

    /** Whether it has changed since a mismatch was last published. */
    boolean isNews;

    TagHistory(StreamState stream, ActorState actor, String tag, TagState state) {
      super(TagTracker.this.match);
      this.stream = stream;
      this.actor = actor;
      this.tag = tag;
      this.state = state;
      this.isCue = TagState.isWithin(tag, "GameplayCue");
    }

    void onCount(Step step, int newCount) {
      if (isCue || (last != null && count == newCount)) {
        return;
      }
      ActiveEffect granter = granter();
      if (newCount > count && (granter == null || granter.removed() != null)) {
        keyed = step.key() != null ? step : step.window();
      }
      last = step;
      count = newCount;
      changedAt = step.time();
      isNews = true;
      if (!isWaiting() && (!step.onClient() || stream.owns(actor))) {
        compareAt(stream.clock().settledAt(changedAt));
      }
    }

    /** The effect of {@link #keyed}, if it grants this tag. */
    @Nullable ActiveEffect granter() {
      ActiveEffect effect = keyed == null ? null : keyed.effect();
      return effect != null && effect.fact().tags().contains(tag) ? effect : null;
    }

    @Override
    void compare() {
      for (StreamState client : stream.isClient() ? List.of(stream) : match.clients()) {
        ActorState there = client.world().actor(actor.id());
        if (there != null && client.owns(there) && !client.hasLost(actor.id())) {
          TagHistory ours = counterpartIn(client);
          TagHistory theirs = counterpartIn(match.server());
          if (ours != null && theirs != null && ours.actor.isDeclared() && !ours.isWaiting()) {
            ours.compareWith(theirs);
          }
        }
      }
    }

    private @Nullable TagHistory counterpartIn(@Nullable StreamState other) {
      if (other == null || !other.shows(Capability.TAGS_AND_EVENTS) || !other.isTimed()) {
        return null;
      }
      ActorState counterpart = actor.id() == null ? null : other.world().actor(actor.id());
      return counterpart == null ? null : history(other, counterpart, tag);
    }

    private void compareWith(TagHistory server) {
      double since = Math.max(changedAt, server.changedAt);
      if (state.count() == server.state.count()
          || !(isNews || server.isNews)
          || !isOverdue(stream.clock(), since, keyed == null ? null : keyed.key())
          || hasDifferingChild(server.actor)
          || server.hasDifferingChild(actor)) {
        return;
      }
      isNews = false;
      server.isNews = false;
      // A side that never wrote the tag must have been recording when it would have.
      SettlingClock clock = stream.clock();
      double roundTrip = requireNonNull(stream.player()).roundTrip();
      Completeness basis =
          completeness(clock.before(since, roundTrip))
              .worse(server.completeness(clock.unsettledSince(since)));
      out.publish(
          new TagMismatch(
              explain(server),
              tag,
              stream,
              requireNonNull(changedAt >= server.changedAt ? last : server.last),
              last,
              server.last,
              count,
              server.count,
              blame(server),
              match.now() - since,
              basis));
    }

    private Completeness completeness(double ifNeverWritten) {
      return stream.completeness(
          EventCategory.TAGS, last != null ? changedAt : ifNeverWritten, match.now());
    }

    /** The engine counts a tag towards each of its parents too. */
    private boolean hasDifferingChild(ActorState other) {
      for (String child : actor.tags().names()) {
        if (!child.equals(tag)
            && TagState.isWithin(child, tag)
            && actor.countOf(child) != other.countOf(child)) {
          return true;
        }
      }
      return false;
    }

    private Kind explain(TagHistory server) {
      boolean countsReplicate = stream.profile().replicatesTagCounts();
      ActiveEffect prediction = keyed != null && keyed.isPrediction() ? granter() : null;
      boolean outlivesPrediction = prediction != null && prediction.removed() != null;
      if (countsReplicate && count > server.count && outlivesPrediction) {
        return Kind.PREDICTION_KEPT;
      } else if (!countsReplicate && server.grants() > 0 && "minimal".equals(server.actor.mode())) {
        return Kind.MINIMAL_MODE;
      } else if (grants() != server.grants()) {
        return Kind.EFFECTS_DIFFER;
      } else if (count > 0 && server.count > 0) {
        return Kind.COUNTS_DIFFER;
      } else if (count > 0) {
        return server.changedAt > changedAt ? Kind.CLEARED_ON_SERVER : Kind.CLIENT_ONLY;
      }
      return changedAt > server.changedAt ? Kind.CLEARED_ON_CLIENT : Kind.SERVER_ONLY;
    }

    private long grants() {
      return actor.effects().stream()
          .filter(effect -> !effect.isInhibited() && effect.fact().tags().contains(tag))
          .count();
    }

    private @Nullable Step blame(TagHistory server) {
      TagHistory richer = count > server.count ? this : server;
      for (TagHistory side : List.of(server, this)) {
        Step refusal = refusals.get(side.actor);
        if (refusal != null && refusal.time() >= richer.changedAt && isUnderOwnKey(refusal)) {
          return refusal;
        }
      }
      return isUnderOwnKey(richer.keyed) ? richer.keyed : null;
    }

    private boolean isUnderOwnKey(@Nullable Step step) {
      return step != null && step.key() != null && step.key().player() == stream.player();
    }
  }
}
