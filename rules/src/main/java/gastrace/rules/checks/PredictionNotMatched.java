package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An accepted key whose predicted effect or commit the server did not repeat. */
public final class PredictionNotMatched implements Rule {
  static final Cause COMMIT_FAILED =
      new Cause.Named(
          "commit-failed",
          "a failed commit is no rejection, so the client is not told. Commit as the ability starts, or cancel it for the client when the commit fails.");
  static final Cause NOT_APPLIED =
      new Cause.Named(
          "not-applied",
          "the server took a branch without this effect. Make the branch depend on replicated state alone, or apply the effect on the server alone.");
  static final Cause OTHER_TARGET =
      new Cause.Named(
          "other-target",
          "the sides chose different targets. Send the client's choice as target data, and validate it on the server.");
  static final Cause UNCONFIRMED_HIT =
      new Cause.Named(
          "unconfirmed-hit",
          "the server did not confirm this hit, which is ordinary under lag. If it happens often, apply the effect on the server alone.");
  static final Cause MAGNITUDE =
      new Cause.Named(
          "magnitude-differs",
          "compute set-by-caller values and the effect's level from state that both sides share, or send the client's input with the key.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "see whether the server's ability still ran when this key arrived, and took the same branch.");
  static final RuleInfo INFO =
      new RuleInfo(
          "prediction-not-matched",
          "The server accepts a key, but does not do what the client predicted under it",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          true,
          List.of(COMMIT_FAILED, NOT_APPLIED, OTHER_TARGET, UNCONFIRMED_HIT, MAGNITUDE, UNKNOWN));

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    if (!sides.keysAreLogged().isFull()) {
      return Coverage.none(sides.keysAreLogged().reason());
    }
    Coverage both =
        sides
            .clientRecords(EventCategory.KEYS, EventCategory.EFFECTS)
            .and(sides.serverRecords(EventCategory.KEYS, EventCategory.EFFECTS))
            .and(sides.separateProcesses());
    return Stream.of(sides.client(), sides.server())
            .anyMatch(stream -> stream != null && stream.fromLog())
        ? both.and(Coverage.partial("engine logs show no magnitudes, targets or commits"))
        : both;
  }

  @Override
  public Interest interest() {
    return Interest.of(
        Fact.AbilityEnded.class,
        Fact.AbilityRejected.class,
        Fact.AbilityCommitted.class,
        Fact.EffectApplied.class,
        Fact.EffectChanged.class,
        Fact.EffectRemoved.class,
        Fact.EffectBlocked.class);
  }

  @Override
  public MatchListener watch(RuleContext context) {
    return new Watch(context);
  }

  private static final class Watch implements MatchListener {
    private final RuleContext context;
    private final StrayWork strays;

    Watch(RuleContext context) {
      this.context = context;
      this.strays = new StrayWork(context.match().timing());
    }

    @Override
    public void onStep(Step step) {
      strays.onStep(step);
    }

    @Override
    public void onKeySettled(KeyLedger key) {
      StreamState client = key.player().client();
      Step window = key.serverVerdict() != null ? key.serverVerdict() : key.acked();
      if (client == null
          || window == null
          || key.rounds() > 1
          || key.wasEvicted()
          || lacksKeys(client)
          || lacksKeys(window.stream())) {
        return;
      }
      List<Attempts> all = Attempts.under(key);
      List<Attempts> missing = new ArrayList<>(0);
      for (Attempts attempts : all) {
        if (attempts.clientApplied.size() <= attempts.onServer()) {
          compareMagnitudes(attempts);
        } else if (isMissing(attempts, window)) {
          missing.add(attempts);
        }
      }
      Step commit = missing.isEmpty() && !all.isEmpty() ? null : lonelyCommit(key, window);
      if (commit != null) {
        reportCommit(commit, window, missing);
      } else {
        missing.forEach(attempts -> reportMissing(attempts, all, window));
      }
    }

    private static boolean lacksKeys(StreamState stream) {
      return stream.fromLog() && !stream.profile().version().atLeast(5, 4);
    }

    private static Step prediction(Attempts attempts) {
      return attempts.clientApplied.get(attempts.clientApplied.size() - 1);
    }

    private boolean isMissing(Attempts attempts, Step window) {
      Step prediction = prediction(attempts);
      return wasAnswered(prediction, window)
          && (attempts.target == null || window.stream().world().actor(attempts.target) != null)
          && !strays.mayHaveApplied(attempts, prediction)
          && !strays.mayHaveRefreshed(attempts, window);
    }

    /** Work that is refused, unresolved or added after its key resolved is for the core rules. */
    private boolean wasAnswered(Step prediction, Step window) {
      KeyLedger key = requireNonNull(prediction.key());
      Step resolved = key.resolvedBy();
      if (resolved == null
          || resolved.event().order() < prediction.event().order()
          || Verdicts.isRefused(key)) {
        return false;
      } else if (key.isActivation()) {
        return key.serverVerdict() != null;
      }
      // Where a writer sees only roots, a key's rejected parent looks like its sibling.
      return key.keyTree().stream().noneMatch(Verdicts::isRefused)
          && (window == requireNonNull(window.key()).serverVerdict()
              || !strays.hadStopped(prediction, window));
    }

    /** The client's commit under a key, if the server has none for it. */
    private @Nullable Step lonelyCommit(KeyLedger key, Step window) {
      Step commit = null;
      for (KeyLedger relative : key.keyTree()) {
        for (Step step : relative.steps()) {
          if (step.fact() instanceof Fact.AbilityCommitted) {
            if (!step.onClient()) {
              return null;
            }
            commit = relative == key ? step : commit;
          }
        }
      }
      return commit != null
              && wasAnswered(commit, window)
              && !strays.mayHaveCommitted(abilityOf(commit), commit)
          ? commit
          : null;
    }

    private static String abilityOf(Step commit) {
      return Objects.requireNonNullElse(
          ((Fact.AbilityCommitted) commit.fact()).ability(), "an unnamed ability");
    }

    /** The finding rests on the server's silence from the prediction until now. */
    private Draft absence(
        Cause cause, String subject, Step prediction, Step window, EventCategory category) {
      return context
          .report(cause, subject, prediction)
          .given(
              window.stream()
                  .completeness(
                      category, Math.min(prediction.time(), window.time()), context.match().now()))
          .suspectedIf(prediction.stream().sharesLogWith(window.stream()));
    }

    private void reportCommit(Step commit, Step window, List<Attempts> unpaid) {
      String ability = abilityOf(commit);
      Draft draft =
          absence(COMMIT_FAILED, ability, commit, window, EventCategory.KEYS)
              .evidence(commit, "the client committed " + ability + under(commit))
              .evidence(window, answer(window) + ", and did not commit");
      unpaid.forEach(
          attempts -> draft.evidence(prediction(attempts), attempts.effect + " was predicted"));
      draft.submit(
          ability + " was committed on " + commit.stream().name() + " and not on the server");
    }

    private void reportMissing(Attempts attempts, List<Attempts> all, Step window) {
      Step prediction = prediction(attempts);
      KeyLedger key = requireNonNull(prediction.key());
      Step elsewhere =
          all.stream()
              .filter(
                  other ->
                      other.effect.equals(attempts.effect)
                          && other.serverApplied.size() > other.onClient())
              .map(other -> other.serverApplied.get(0))
              .findFirst()
              .orElse(null);
      Cause cause;
      if (elsewhere != null) {
        cause = OTHER_TARGET;
      } else if (attempts.target == null) {
        // A log names no target, and a task's key mostly carries a hit.
        cause = key.isActivation() ? NOT_APPLIED : UNKNOWN;
      } else {
        cause = prediction.stream().owns(attempts.target) ? NOT_APPLIED : UNCONFIRMED_HIT;
      }
      String times =
          attempts.onServer() == 0
              ? " and never applied on the server"
              : " "
                  + Words.count(attempts.clientApplied.size(), "time")
                  + ", and tried "
                  + Words.count(attempts.onServer(), "time")
                  + " on the server";
      absence(cause, attempts.effect, prediction, window, EventCategory.EFFECTS)
          .noteIf(cause.equals(UNCONFIRMED_HIT) || cause.equals(UNKNOWN))
          .evidence(prediction, "the client predicted " + attempts.effect + under(prediction))
          .evidence(window, answer(window))
          .evidence(
              elsewhere,
              elsewhere == null
                  ? ""
                  : "the server applied it to " + window.stream().label(elsewhere.event().actor()))
          .evidence(key.resolvedBy(), "the key caught up, which took the prediction away")
          .submit(attempts.effect + " was predicted on " + prediction.stream().name() + times);
    }

    private void compareMagnitudes(Attempts attempts) {
      if (attempts.target == null
          || attempts.clientApplied.isEmpty()
          || attempts.clientApplied.size() != attempts.serverApplied.size()) {
        return;
      }
      // Several applications under one key need not come in one order.
      List<Step> unpaired = new ArrayList<>(attempts.serverApplied);
      Step odd = null;
      for (Step prediction : attempts.clientApplied) {
        int at = 0;
        while (at < unpaired.size() && firstDifference(prediction, unpaired.get(at)) >= 0) {
          at++;
        }
        if (at < unpaired.size()) {
          unpaired.remove(at);
        } else {
          odd = prediction;
        }
      }
      if (odd == null || unpaired.get(0).ambiguous()) {
        return;
      }
      Step real = unpaired.get(0);
      int at = firstDifference(odd, real);
      Modifier ours = mods(odd).get(at);
      String predicted = Words.value(ours.magnitude());
      String actual = Words.value(mods(real).get(at).magnitude());
      String what = ours.attribute() + " " + ours.op().label() + " ";
      context
          .report(MAGNITUDE, attempts.effect, odd)
          .evidence(odd, "the client predicted " + what + predicted + under(odd))
          .evidence(real, "the server applied " + what + actual)
          .submit(
              attempts.effect
                  + " was predicted on "
                  + odd.stream().name()
                  + " with "
                  + what
                  + predicted
                  + ", and the server used "
                  + actual);
    }

    /** The index of a modifier whose magnitude differs; -1 for none, or lists of two shapes. */
    private int firstDifference(Step prediction, Step real) {
      List<Modifier> ours = mods(prediction);
      List<Modifier> theirs = mods(real);
      int first = -1;
      for (int i = ours.size() == theirs.size() ? ours.size() - 1 : -1; i >= 0; i--) {
        Modifier one = ours.get(i);
        Modifier other = theirs.get(i);
        if (!one.attribute().equals(other.attribute()) || one.op() != other.op()) {
          return -1;
        } else if (one.qualifies()
            && other.qualifies()
            && !context.settings().agree(one.magnitude(), other.magnitude())) {
          first = i;
        }
      }
      return first;
    }

    private static List<Modifier> mods(Step step) {
      return step.fact() instanceof Fact.EffectApplied applied && applied.mods() != null
          ? applied.mods()
          : List.of();
    }

    private static String under(Step step) {
      return " under key " + requireNonNull(step.key()).number();
    }

    private static String answer(Step window) {
      return (window.fact() instanceof Fact.KeyAcked
              ? "the server acknowledged key "
              : "the server accepted key ")
          + requireNonNull(window.key()).number();
    }
  }
}
