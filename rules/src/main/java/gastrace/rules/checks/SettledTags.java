package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.TagState;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares the tags of each client's own actors with the server's, once both have been steady. */
final class SettledTags implements MatchListener {
  /** The engine counts lasting cues as tags, by routes that differ between the sides. */
  private static final String CUE_ROOT = "GameplayCue";

  /** One tag on one actor of one side. */
  private static final class Trail {
    @Nullable Step last;
    int count;

    /** The latest keyed step that bears on the count: the effect, or the window of its frame. */
    @Nullable Step keyed;

    /** Whether its latest change has been reported. */
    boolean reported;

    boolean waiting;
  }

  /** A tag that is about to be compared. */
  private record Pair(StreamState client, StreamState server, String actor, String tag) {}

  private final RuleContext context;
  private final Match match;
  private final ActorNotes<Trail> trails = new ActorNotes<>();
  private final ActorNotes<Step> refusals = new ActorNotes<>();
  private final Set<Pair> waiting = new HashSet<>();

  SettledTags(RuleContext context) {
    this.context = context;
    this.match = context.match();
  }

  @Override
  public void onStep(Step step) {
    trails.onStep(step);
    refusals.onStep(step);
    Fact fact = step.fact();
    if (fact instanceof Fact.Tag tag) {
      onTag(step, tag);

    } else if (step.key() != null) {

      if (fact instanceof Fact.EffectApplied applied) {
        for (String tag : applied.tags()) {
          trails.getOrNew(step, tag, Trail::new).keyed = step;
        }
      } else if (fact instanceof Fact.EffectBlocked) {
        refusals.put(step, "", step);
      }
    }
  }

  private void onTag(Step step, Fact.Tag tag) {
    if (isWithin(tag.tag(), CUE_ROOT)) {
      return;
    }
    Trail trail = trails.getOrNew(step, tag.tag(), Trail::new);
    if (trail.last != null && trail.count == tag.count()) {
      return;
    }
    if (tag.count() > trail.count && !isGranting(trail.keyed, tag.tag())) {
      trail.keyed = step.key() != null ? step : step.window();
    }
    trail.last = step;
    trail.count = tag.count();
    trail.reported = false;
    if (!trail.waiting && (!step.onClient() || step.stream().owns(step.event().actor()))) {
      trail.waiting = true;
      match.schedule(step.time() + match.settleTime(step.stream()), () -> wake(trail, tag.tag()));
    }
  }

  /**
   * Other players' loose tags and exact counts are withheld by design, so only owners are judged.
   */
  private void wake(Trail trail, String tag) {
    trail.waiting = false;
    Step last = requireNonNull(trail.last);
    StreamState server = match.server();
    String actor = last.event().actor();
    if (server == null || server.fromLog() || !server.isTimed() || actor == null) {
      return;
    }
    for (StreamState client : last.onClient() ? List.of(last.stream()) : match.clients()) {
      if (client.owns(actor) && !client.fromLog() && client.isTimed()) {
        compare(new Pair(client, server, actor, tag));
      }
    }
  }

  private void compare(Pair pair) {
    ActorState here = pair.client().world().actor(pair.actor());
    ActorState there = pair.server().world().actor(pair.actor());
    if (here == null
        || there == null
        || !here.isDeclared()
        || pair.client().hasLost(pair.actor())
        || count(here, pair.tag()) == count(there, pair.tag())
        || waiting.contains(pair)) {
      return;
    }
    Trail ours = trail(pair.client(), pair);
    Trail theirs = trail(pair.server(), pair);
    if ((ours.last == null || ours.reported) && (theirs.last == null || theirs.reported)) {
      return;
    }
    double since = Math.max(changedAt(ours), changedAt(theirs));
    Runnable again =
        () -> {
          waiting.remove(pair);
          compare(pair);
        };
    if (!Patience.hasRunOut(match, pair.client(), since, again)
        || Patience.awaitsAnswer(match, keyOf(ours.keyed), again)) {
      waiting.add(pair);
    } else if (!hasDifferingChild(pair.tag(), here, there)
        && !hasDifferingChild(pair.tag(), there, here)) {
      ours.reported = true;
      theirs.reported = true;
      report(pair, ours, theirs, causeOf(pair, ours, theirs, here, there), since);
    }
  }

  private Trail trail(StreamState stream, Pair pair) {
    Trail trail = trails.get(stream, pair.actor(), pair.tag());
    return trail != null ? trail : new Trail();
  }

  /** The engine counts a tag towards each of its parents too. */
  private static boolean hasDifferingChild(String parent, ActorState one, ActorState other) {
    return one.tags().keySet().stream()
        .anyMatch(
            tag ->
                !tag.equals(parent)
                    && isWithin(tag, parent)
                    && count(one, tag) != count(other, tag));
  }

  private static Cause causeOf(
      Pair pair, Trail ours, Trail theirs, ActorState here, ActorState there) {
    String tag = pair.tag();
    boolean countsReplicate = pair.client().profile().replicatesTagCounts();
    int granted = grants(there, tag);
    if (countsReplicate && ours.count > theirs.count && outlivesPrediction(ours.keyed, tag)) {
      return TagDivergence.PREDICTION_KEPT;
    } else if (!countsReplicate && granted > 0 && "minimal".equals(there.mode())) {
      return TagDivergence.MINIMAL_MODE;
    } else if (granted != grants(here, tag)) {
      return TagDivergence.UNKNOWN;
    } else if (ours.count > 0 && theirs.count > 0) {
      return TagDivergence.COUNTS_DIFFER;
    } else if (ours.count > 0) {
      return changedAt(theirs) > changedAt(ours)
          ? TagDivergence.CLEARED_ON_SERVER
          : TagDivergence.CLIENT_ONLY;
    }
    return changedAt(ours) > changedAt(theirs)
        ? TagDivergence.CLEARED_ON_CLIENT
        : TagDivergence.SERVER_ONLY;
  }

  private void report(Pair pair, Trail ours, Trail theirs, Cause cause, double since) {
    StreamState client = pair.client();
    Step latest = requireNonNull(changedAt(ours) >= changedAt(theirs) ? ours.last : theirs.last);
    // A side that never wrote the tag must have been recording when it would have.
    double clientFrom =
        ours.last != null ? ours.last.time() : since - requireNonNull(client.player()).roundTrip();
    double serverFrom = theirs.last != null ? theirs.last.time() : since - match.settleTime(client);
    Step keyed = blame(pair, ours, theirs);
    KeyLedger key = keyOf(keyed);
    Draft draft =
        context
            .report(cause, pair.tag(), latest)
            .client(client)
            .on(key)
            .given(client.completeness(EventCategory.TAGS, clientFrom, match.now()))
            .given(pair.server().completeness(EventCategory.TAGS, serverFrom, match.now()))
            .evidence(ours.last, "the client's count became " + ours.count)
            .evidence(theirs.last, "the server's count became " + theirs.count);
    if (keyed != null && key != null) {
      if (keyed.fact() instanceof Fact.EffectBlocked blocked) {
        draft.evidence(
            keyed, blocked.effect() + " was refused meanwhile, under key " + key.number());
      } else if (keyed.fact() instanceof Fact.EffectApplied applied) {
        draft.evidence(keyed, applied.effect() + " was applied under key " + key.number());
      }
      if (key.verdict() != KeyLedger.Verdict.NONE) {
        Verdicts.prove(draft, key);
      }
    }
    draft.submit(
        pair.tag()
            + " had a count of "
            + ours.count
            + " on "
            + client.name()
            + " and "
            + theirs.count
            + " on the server, for at least "
            + Words.duration(match.now() - since));
  }

  /** A refusal that the difference may have decided goes first, then what added the surplus. */
  private @Nullable Step blame(Pair pair, Trail ours, Trail theirs) {
    Trail richer = ours.count > theirs.count ? ours : theirs;
    for (StreamState stream : List.of(pair.server(), pair.client())) {
      Step refusal = refusals.get(stream, pair.actor(), "");
      if (refusal != null && refusal.time() >= changedAt(richer) && isOf(pair.client(), refusal)) {
        return refusal;
      }
    }
    return richer.keyed != null && isOf(pair.client(), richer.keyed) ? richer.keyed : null;
  }

  private static boolean isOf(StreamState client, Step keyed) {
    return requireNonNull(keyed.key()).player() == client.player();
  }

  private static boolean isGranting(@Nullable Step step, String tag) {
    ActiveEffect effect = step == null ? null : step.effect();
    return effect != null && effect.removed() == null && effect.fact().tags().contains(tag);
  }

  private static boolean outlivesPrediction(@Nullable Step step, String tag) {
    ActiveEffect effect = step == null || !step.isPrediction() ? null : step.effect();
    return effect != null && effect.removed() != null && effect.fact().tags().contains(tag);
  }

  private static int grants(ActorState actor, String tag) {
    int count = 0;
    for (ActiveEffect effect : actor.effects()) {
      count += !effect.isInhibited() && effect.fact().tags().contains(tag) ? 1 : 0;
    }
    return count;
  }

  private static @Nullable KeyLedger keyOf(@Nullable Step step) {
    return step == null ? null : step.key();
  }

  private static double changedAt(Trail trail) {
    return trail.last == null ? Double.NEGATIVE_INFINITY : trail.last.time();
  }

  private static int count(ActorState actor, String tag) {
    TagState state = actor.tags().get(tag);
    return state == null ? 0 : state.count();
  }

  static boolean isWithin(String tag, String parent) {
    return tag.startsWith(parent)
        && (tag.length() == parent.length() || tag.charAt(parent.length()) == '.');
  }
}
