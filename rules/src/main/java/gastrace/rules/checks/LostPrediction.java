package gastrace.rules.checks;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An effect that a client tries with no key, so that only the server's arrives. */
public final class LostPrediction implements Rule {
  static final Cause WINDOW_CLOSED =
      new Cause.Named(
          "window-closed",
          "a prediction window ends with its frame. Put WaitNetSync with OnlyServerWait before the effect, or apply it with authority only if it may be late.");
  static final Cause KEY_NOT_PASSED =
      new Cause.Named(
          "key-not-passed",
          "a window opened in this frame, but the call had no key. Use the ability's ApplyGameplayEffect functions, or pass the component's ScopedPredictionKey.");
  static final Cause NO_ABILITY =
      new Cause.Named(
          "no-ability",
          "only an ability can predict. Move the effect into one, or apply it with authority only.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "apply the effect inside a prediction window, or with authority only if it may be late.");
  static final RuleInfo INFO =
      new RuleInfo(
          "lost-prediction",
          "A client tries an effect outside any window, so it arrives a round trip late",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          true,
          List.of(WINDOW_CLOSED, KEY_NOT_PASSED, NO_ABILITY, UNKNOWN));

  private static final int MAX_RUNNING = 32;
  private static final int MAX_WAITING = 64;
  private static final int KEPT_APPLICATIONS = 64;

  /** The clients of the current match whose writer has shown an effect that was not even tried. */
  private final Set<StreamState> showSkips = new HashSet<>();

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    StreamState client = sides.client();
    if (client != null && client.fromLog()) {
      return Coverage.none("engine logs do not show an effect that a client tries without a key");
    }
    Coverage recorded = sides.clientRecords(EventCategory.KEYS, EventCategory.EFFECTS);
    if (!showSkips.contains(client)) {
      return recorded.and(
          Coverage.partial(
              "the capture shows no effect that a client skipped, and its writer may not see them"));
    }
    return recorded.and(
        sides.serverRecords(EventCategory.EFFECTS).isFull()
            ? Coverage.FULL
            : Coverage.partial(
                "without the server's effects, only lasting ones are seen to arrive"));
  }

  @Override
  public Interest interest() {
    return Interest.of(
            Fact.AbilityActivated.class,
            Fact.AbilityEnded.class,
            Fact.KeyOpened.class,
            Fact.EffectApplied.class,
            Fact.EffectBlocked.class,
            Fact.ActorGone.class)
        .inCaptures();
  }

  @Override
  public MatchListener watch(RuleContext context) {
    showSkips.clear();
    return new Watch(context);
  }

  /** What a client's abilities are doing. */
  private static final class Activity {
    final Deque<Step> running = new ArrayDeque<>();
  }

  /** A keyless attempt that waits for the server's application. */
  private static final class Attempt {
    final Step tried;
    final Cause cause;
    final @Nullable Step blamed;
    @Nullable Step applied;
    @Nullable Step arrived;

    Attempt(Step tried, Cause cause, @Nullable Step blamed) {
      this.tried = tried;
      this.cause = cause;
      this.blamed = blamed;
    }
  }

  private final class Watch implements MatchListener {
    private final RuleContext context;
    private final BySide<Activity> clients = new BySide<>(Activity::new);
    private final Map<List<String>, Deque<Attempt>> waiting = new HashMap<>();

    /** On a fast network, the server's application can seem to come first. */
    private final Deque<Step> latest = new ArrayDeque<>();

    Watch(RuleContext context) {
      this.context = context;
    }

    @Override
    public void onStep(Step step) {
      Fact fact = step.fact();
      if (fact instanceof Fact.EffectApplied applied) {
        onApplied(step, applied);
      } else if (!step.onClient()) {
        return;
      } else if (fact instanceof Fact.AbilityActivated) {
        Deque<Step> running = activity(step).running;
        running.addLast(step);
        if (running.size() > MAX_RUNNING) {
          running.removeFirst();
        }
      } else if (fact instanceof Fact.AbilityEnded ended) {
        end(step, ended);

      } else if (fact instanceof Fact.ActorGone) {
        activity(step)
            .running
            .removeIf(start -> Objects.equals(start.event().actor(), step.event().actor()));
      } else if (fact instanceof Fact.EffectBlocked blocked) {
        boolean keyless = step.event().blocksEffectForLackOfKey();
        if (keyless || blocked.kind().isSkip()) {
          showSkips.add(step.stream());
        }
        if (keyless) {
          onKeyless(step, blocked.effect());
        }
      }
    }

    private Activity activity(Step step) {
      return clients.of(step.stream());
    }

    private void end(Step step, Fact.AbilityEnded ended) {
      for (Iterator<Step> starts = activity(step).running.iterator(); starts.hasNext(); ) {
        Step start = starts.next();
        if (step.event().hasClientKey()
            ? start.event().key() == step.event().key()
            : abilityOf(start).equals(ended.ability())) {
          starts.remove();
          return;
        }
      }
    }

    private void onApplied(Step step, Fact.EffectApplied applied) {
      if (!step.onClient()) {
        latest.addLast(step);
        if (latest.size() > KEPT_APPLICATIONS) {
          latest.removeFirst();
        }
      }
      Deque<Attempt> attempts =
          waiting.isEmpty() ? null : waiting.get(place(applied.effect(), step));
      if (attempts == null) {
        return;
      }
      for (Attempt attempt : attempts) {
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

    private void onKeyless(Step step, String effect) {
      Attempt attempt = blame(step);
      List<String> place = place(effect, step);
      if (attempt == null
          || waiting.getOrDefault(place, new ArrayDeque<>(0)).size() == MAX_WAITING) {
        return;
      }
      for (Step earlier : latest) {
        if (earlier.time() >= step.time() - Timing.CLOCK_ERROR
            && place.equals(place(((Fact.EffectApplied) earlier.fact()).effect(), earlier))) {
          attempt.applied = earlier;
        }
      }
      Deque<Attempt> attempts = waiting.computeIfAbsent(place, unused -> new ArrayDeque<>(2));
      attempts.addLast(attempt);
      Match match = context.match();
      match.schedule(
          step.time() + match.settleTime(step.stream()),
          () -> {
            attempts.remove(attempt);
            if (attempts.isEmpty()) {
              waiting.remove(place);
            }
            judge(attempt, effect);
          });
    }

    /** Null where no prediction was meant, or could have been. */
    private @Nullable Attempt blame(Step step) {
      Event event = step.event();
      String source = event.source() != null ? event.source() : event.actor();
      if (!step.stream().owns(source) || isSwitchedOff(step)) {
        return null;
      }
      Activity activity = activity(step);
      List<Step> candidates =
          activity.running.stream()
              .filter(start -> Objects.equals(start.event().actor(), source))
              .filter(
                  start ->
                      event.spec() == Event.UNKNOWN
                          || start.event().spec() == Event.UNKNOWN
                          || start.event().spec() == event.spec())
              .toList();
      if (candidates.isEmpty()) {
        return new Attempt(
            step, step.stream().records(EventCategory.KEYS) ? NO_ABILITY : UNKNOWN, null);
      }
      Step newest = candidates.get(candidates.size() - 1);
      // An ability that the server starts runs on the client with no window, by design.
      if (newest.key() == null) {
        return null;
      }
      boolean inWindow = newest.inFrameOf(step) || step.window() != null;
      if (candidates.size() > 1) {
        boolean allPredicted = candidates.stream().allMatch(start -> start.key() != null);
        return new Attempt(step, inWindow || !allPredicted ? UNKNOWN : WINDOW_CLOSED, null);
      }
      return new Attempt(step, inWindow ? KEY_NOT_PASSED : WINDOW_CLOSED, newest);
    }

    private void judge(Attempt attempt, String effect) {
      Step tried = attempt.tried;
      Step proof = attempt.applied != null ? attempt.applied : attempt.arrived;
      KeyLedger key = attempt.blamed == null ? null : attempt.blamed.key();
      if (proof == null
          || !isPredictable((Fact.EffectApplied) proof.fact())
          || (key != null && Verdicts.isRefused(key))) {
        return;
      }
      String late =
          attempt.arrived != null && tried.stream().isTimed()
              ? Words.duration(attempt.arrived.time() - tried.time())
              : "a round trip";
      // A missing start or end would hide which kind of ability was running.
      double since = attempt.blamed == null ? tried.time() : attempt.blamed.time();
      context
          .report(attempt.cause, effect, tried)
          .on(key)
          .given(tried.stream().completeness(EventCategory.KEYS, since, context.match().now()))
          .noteIf(attempt.cause.equals(NO_ABILITY))
          .suspectedIf(attempt.cause.equals(UNKNOWN))
          .evidence(
              attempt.blamed,
              key == null ? "" : key.ability() + " started under key " + key.number())
          .evidence(tried, "the client tried " + effect + " with no key, and gave up")
          .evidence(attempt.applied, "the server applied it")
          .evidence(attempt.arrived, "the server's copy arrived")
          .submit(
              effect
                  + " was tried on "
                  + tried.stream().name()
                  + " with no prediction key, so it came "
                  + late
                  + " late");
    }
  }

  private static boolean isSwitchedOff(Step step) {
    return !step.stream().owns(step.event().actor())
        && step.stream().traits().cvars().entrySet().stream()
            .anyMatch(
                setting ->
                    setting.getKey().endsWith("PredictTargetGameplayEffects")
                        && setting.getValue().matches("(?i)0|false"));
  }

  private static boolean isPredictable(Fact.EffectApplied effect) {
    boolean onlyExecutes =
        !effect.executions().isEmpty()
            && effect.cues().isEmpty()
            && (effect.mods() == null || effect.mods().isEmpty());
    return !(effect.period() > 0) && !onlyExecutes;
  }

  private static List<String> place(String effect, Step step) {
    return List.of(effect, Objects.requireNonNullElse(step.event().actor(), ""));
  }

  private static String abilityOf(Step start) {
    return ((Fact.AbilityActivated) start.fact()).ability();
  }
}
