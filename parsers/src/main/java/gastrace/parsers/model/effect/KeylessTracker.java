package gastrace.parsers.model.effect;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.Recent;
import gastrace.parsers.model.ability.AbilityRun;
import gastrace.parsers.model.ability.RunTracker;
import gastrace.parsers.model.effect.KeylessAttempt.Place;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Pairs a client's keyless attempts with the server's applications and their copies. */
final class KeylessTracker {
  private static final int KEPT_APPLICATIONS = 64;

  /** An attempt, and the proof so far that the server made it too. */
  private static final class Waiting {
    final Step tried;
    @Nullable Step applied;
    @Nullable Step arrived;
    boolean settled;

    Waiting(Step tried) {
      this.tried = tried;
    }
  }

  private final Match match;
  private final Outlet<KeylessAttempt> out;
  private final RunTracker runs;
  private final Recent<String, Waiting> byEffect;

  /** On a fast network, the server's application can seem to come first. */
  private final Deque<Step> latest = new ArrayDeque<>();

  KeylessTracker(Model model) {
    match = model.match();
    out = model.outlet(KeylessAttempt.ALL);
    runs = RunTracker.of(model);
    byEffect = new Recent<>(match.timing()::memory);
    match.on(Fact.EffectApplied.class, this::onApplied);
    match.on(
        Fact.EffectBlocked.class,
        StreamFilter.CLIENTS.showing(Capability.KEYLESS_ATTEMPTS),
        this::onBlocked);
  }

  private void onApplied(Step step, Fact.EffectApplied applied) {
    if (!step.onClient()) {
      latest.addLast(step);
      if (latest.size() > KEPT_APPLICATIONS) {
        latest.removeFirst();
      }
    }
    for (Waiting attempt : byEffect.of(applied.effect())) {
      if (attempt.settled || !sameTarget(attempt.tried, step)) {
        continue;
      }
      if (!step.onClient() && attempt.applied == null) {
        attempt.applied = step;
        return;
      } else if (step.stream() == attempt.tried.stream()
          && applied.origin() == Origin.REPLICATED
          && attempt.arrived == null) {
        attempt.arrived = step;
        return;
      }
    }
  }

  private static boolean sameTarget(Step one, Step other) {
    return Objects.equals(one.event().actor(), other.event().actor());
  }

  private void onBlocked(Step step, Fact.EffectBlocked blocked) {
    StreamState client = step.stream();
    Event event = step.event();
    String source = event.source() != null ? event.source() : event.actor();
    if (!event.blocksEffectForLackOfKey()
        || !client.owns(source)
        || !(client.profile().predictsOnTargets() || client.owns(event.actor()))) {
      return;
    }
    List<Step> starts =
        runs.running(client.world().find(source)).stream()
            .map(AbilityRun::start)
            .filter(start -> mayBeOneSpec(start.event().spec(), event.spec()))
            .sorted(Comparator.comparingLong(start -> start.event().order()))
            .toList();
    // An ability that the server starts runs on the client with no window, by design.
    if (!starts.isEmpty() && Attempts.last(starts).key() == null) {
      return;
    }
    Waiting attempt = new Waiting(step);
    for (Step earlier : latest) {
      if (earlier.mayFollow(step)
          && blocked.effect().equals(earlier.attemptedEffect())
          && sameTarget(earlier, step)) {
        attempt.applied = earlier;
      }
    }
    byEffect.add(blocked.effect(), attempt, step.time());
    client.clock().whenSettled(step.time(), () -> settle(attempt, blocked.effect(), starts));
  }

  private static boolean mayBeOneSpec(int one, int other) {
    return one == other || one == Event.UNKNOWN || other == Event.UNKNOWN;
  }

  private void settle(Waiting attempt, String effect, List<Step> starts) {
    attempt.settled = true;
    Step tried = attempt.tried;
    Step proof = attempt.applied != null ? attempt.applied : attempt.arrived;
    Step activation = starts.size() == 1 ? starts.get(0) : null;
    if (proof == null
        || !isPredictable((Fact.EffectApplied) proof.fact())
        || (activation != null && requireNonNull(activation.key()).isRefused())) {
      return;
    }
    Place place = placeOf(tried, starts);
    // A missing start or end would hide which kind of ability was running.
    double since = activation == null ? tried.time() : activation.time();
    Completeness basis =
        tried.stream()
            .completeness(EventCategory.KEYS, since, match.now())
            .uncertainIf(place == Place.UNCLEAR);
    out.publish(
        new KeylessAttempt(
            effect, tried, place, activation, attempt.applied, attempt.arrived, basis));
  }

  private static Place placeOf(Step tried, List<Step> starts) {
    if (starts.isEmpty()) {
      return tried.stream().records(EventCategory.KEYS) ? Place.OUTSIDE_ABILITIES : Place.UNCLEAR;
    } else if (Attempts.last(starts).inFrameOf(tried) || tried.window() != null) {
      return starts.size() == 1 ? Place.IN_WINDOW : Place.UNCLEAR;
    }
    return starts.stream().allMatch(start -> start.key() != null)
        ? Place.AFTER_WINDOW
        : Place.UNCLEAR;
  }

  private static boolean isPredictable(Fact.EffectApplied effect) {
    boolean onlyExecutes =
        !effect.executions().isEmpty()
            && effect.cues().isEmpty()
            && (effect.mods() == null || effect.mods().isEmpty());
    return !(effect.period() > 0) && !onlyExecutes;
  }
}
