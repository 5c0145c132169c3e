package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An event or montage that the sides count differently, or a montage that outlives a rejection. */
public final class EventMismatch implements Rule {
  static final Cause MORE_ON_SERVER =
      new Cause.Named(
          "more-on-server",
          "a server can tick a client's animation twice, or not in step. Send the event once for each activation, or trigger it from a timer or the client's RPC.");
  static final Cause MORE_ON_CLIENT =
      new Cause.Named(
          "more-on-client",
          "a dedicated server can skip animation notifies. Set the mesh to always tick its pose, make the notify a branching point, or trigger it from a timer.");
  static final Cause DIFFERENT_MONTAGE =
      new Cause.Named(
          "different-montage",
          "each side chose the montage from its own state, such as a combo counter, a timer or a random number."
              + " Let the client choose, and send its choice with the activation in the event data or as target data.");
  static final Cause OUTLIVES_REJECTION =
      new Cause.Named(
          "montage-outlives-rejection",
          "the engine stops only a montage that was played through the ability system. Use PlayMontageAndWait, or stop it in EndAbility.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "if the server should do this too, see that it ticks the mesh and that the notify triggers on a dedicated server. Otherwise exempt it in the config file.");

  static final RuleInfo INFO =
      new RuleInfo(
          "event-mismatch",
          "An event or montage happens more often on one side, or a montage outlives a rejection",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          true,
          List.of(MORE_ON_SERVER, MORE_ON_CLIENT, DIFFERENT_MONTAGE, OUTLIVES_REJECTION, UNKNOWN));

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    Coverage server =
        sides.serverRecords(EventCategory.EVENTS, EventCategory.MONTAGES, EventCategory.KEYS);
    return sides
        .clientRecords(EventCategory.EVENTS, EventCategory.MONTAGES, EventCategory.KEYS)
        .and(server.isFull() ? server : Coverage.partial(server.reason()));
  }

  @Override
  public Interest interest() {
    return Interest.of(
            Fact.AbilityActivated.class,
            Fact.AbilityEnded.class,
            Fact.EventFired.class,
            Fact.MontageStarted.class,
            Fact.MontageStopped.class)
        .andActors()
        .inCaptures();
  }

  @Override
  public MatchListener watch(RuleContext context) {
    return new Watch(context);
  }

  private static final class Watch implements MatchListener {
    private static final int MAX_LEARNED = 16_384;

    private record Company(Firings.Topic topic, String ability) {
      // Written out, because linking the generated ones slows every start.
      @Override
      public boolean equals(@Nullable Object other) {
        return other instanceof Company that
            && topic.equals(that.topic)
            && ability.equals(that.ability);
      }

      @Override
      public int hashCode() {
        return 31 * topic.hashCode() + ability.hashCode();
      }
    }

    private final RuleContext context;
    private final Match match;
    private final Runs runs = new Runs();
    private final Firings firings;
    private final ActorNotes<Step> playing = new ActorNotes<>();

    /** How often each ability was running at each event, which tells whose event it is. */
    private final Map<Company, Integer> together = new LinkedHashMap<>();

    private final Map<Firings.Topic, Boolean> noted = new LinkedHashMap<>();

    Watch(RuleContext context) {
      this.context = context;
      this.match = context.match();
      this.firings = new Firings(match, runs, this::judge);
    }

    @Override
    public void onStep(Step step) {
      runs.onStep(step);
      playing.onStep(step);
      Firings.Firing firing = firings.onStep(step);
      if (firing != null) {
        for (Run run : firing.runs()) {
          together.merge(
              new Company(requireNonNull(Firings.topicOf(step)), run.ability), 1, Integer::sum);
          Eldest.trim(together, MAX_LEARNED);
        }
        if (firing.replacement() != null) {
          // Either side may yet play the other's montage too.
          match.schedule(
              step.time() + match.settleTime(step.stream()), () -> reportReplacement(firing));
        }
      }
      if (step.fact() instanceof Fact.MontageStarted started && step.onClient()) {
        playing.put(step, started.montage(), step);
      } else if (step.fact() instanceof Fact.MontageStopped stopped) {
        playing.remove(step, stopped.montage());
      }
    }

    @Override
    public void onKeySettled(KeyLedger key) {
      runs.onKeySettled(key);
      Step rejection = key.rolledBackBy();
      if (rejection == null || key.verdict() == KeyLedger.Verdict.ACCEPTED) {
        return;
      }
      for (Step step : key.steps()) {
        if (step.fact() instanceof Fact.MontageStarted started
            && playing.get(step, started.montage()) == step
            && playing.isPresentSince(step.stream(), step.event().actor(), step.time())
            && step.stream().isTimed()) {
          reportMontage(key, step, started.montage(), rejection);
        }
      }
    }

    private void reportMontage(KeyLedger key, Step started, String montage, Step rejection) {
      Draft draft =
          context
              .report(OUTLIVES_REJECTION, montage, started)
              .given(
                  started.stream()
                      .completeness(EventCategory.MONTAGES, started.time(), match.now()))
              .evidence(started, montage + " started under key " + key.number())
              .evidence(
                  rejection, "key " + key.number() + " was rolled back, and the montage played on");
      if (key.serverVerdict() != null) {
        Verdicts.prove(draft, key);
      }
      draft.submit(
          montage
              + " was still playing on "
              + started.stream().name()
              + " "
              + Words.duration(match.now() - rejection.time())
              + " after key "
              + key.number()
              + " was rejected");
    }

    private void reportReplacement(Firings.Firing firing) {
      Step other = firing.replacement();
      if (other == null) {
        return;
      }
      Run run = requireNonNull(firing.owner());
      Step onClient = other.onClient() ? other : firing.step();
      Step onServer = other.onClient() ? firing.step() : other;
      String predicted = Run.montageOf(onClient);
      String actual = Run.montageOf(onServer);
      // A first-person game may always give its owner one montage and the server another.
      boolean mayBeMeant =
          !firings.isPlayedOnBothSides(predicted) && !firings.isPlayedOnBothSides(actual);
      if (mayBeMeant && noted.put(requireNonNull(Firings.topicOf(onClient)), true) != null) {
        return;
      }
      Eldest.trim(noted, MAX_LEARNED);
      context
          .report(DIFFERENT_MONTAGE, predicted, onClient)
          .on(run.start.key())
          .noteIf(mayBeMeant)
          .given(
              firing.step().stream()
                  .completeness(EventCategory.MONTAGES, run.start.time(), firing.step().time()))
          .given(
              other.stream()
                  .completeness(
                      EventCategory.MONTAGES, requireNonNull(run.twin).start.time(), other.time()))
          .evidence(onClient, "the client played " + predicted)
          .evidence(onServer, "the server played " + actual)
          .submit(
              run.ability
                  + " played "
                  + predicted
                  + " on "
                  + onClient.stream().name()
                  + " and "
                  + actual
                  + " on the server");
    }

    private void judge(Firings.Stretch stretch) {
      boolean byClient = stretch.onClient().size() > stretch.onServer().size();
      List<Firings.Firing> fewer = byClient ? stretch.onServer() : stretch.onClient();
      List<Firings.Firing> owed =
          (byClient ? stretch.onClient() : stretch.onServer())
              .stream().filter(firing -> firing.isOwed() && firing.replacement() == null).toList();
      if (owed.size() <= fewer.size()) {
        return;
      }
      // Most games have events that one side fires alone, on purpose.
      if (!stretch.shared()
          && (!byClient
              || stretch.sight() != Completeness.COMPLETE
              || noted.put(stretch.topic(), true) != null)) {
        return;
      }
      Eldest.trim(noted, MAX_LEARNED);
      List<Run> suspects = suspects(stretch.topic(), owed, fewer);
      if (suspects.isEmpty()) {
        report(stretch, byClient, null, owed, fewer);
      }
      for (Run run : stretch.shared() ? suspects : suspects.stream().limit(1).toList()) {
        report(stretch, byClient, run, during(run, owed), during(requireNonNull(run.twin), fewer));
      }
    }

    /**
     * The runs that fired it more often than their twins, of the ability that most often has it.
     */
    private List<Run> suspects(
        Firings.Topic topic, List<Firings.Firing> more, List<Firings.Firing> fewer) {
      Set<Run> candidates = new LinkedHashSet<>();
      for (Firings.Firing firing : more) {
        Run likeliest = null;
        int best = 0;
        for (Run run : firing.runs()) {
          int score =
              run.isAbandonedAt(firing.step())
                  ? -1
                  : together.getOrDefault(new Company(topic, run.ability), 1);
          likeliest = score > best ? run : score == best ? null : likeliest;
          best = Math.max(best, score);
        }
        if (likeliest != null) {
          candidates.add(likeliest);
        }
      }
      return candidates.stream()
          .filter(run -> during(run, more).size() > during(requireNonNull(run.twin), fewer).size())
          .limit(more.size() - fewer.size())
          .toList();
    }

    private static List<Firings.Firing> during(Run run, List<Firings.Firing> all) {
      return all.stream().filter(firing -> firing.runs().contains(run)).toList();
    }

    private void report(
        Firings.Stretch stretch,
        boolean byClient,
        @Nullable Run run,
        List<Firings.Firing> more,
        List<Firings.Firing> fewer) {
      String name = stretch.topic().name();
      Step last = more.get(more.size() - 1).step();
      Draft draft =
          context
              .report(
                  !stretch.shared() ? UNKNOWN : byClient ? MORE_ON_CLIENT : MORE_ON_SERVER,
                  name,
                  last)
              .on(run == null ? null : run.start.key())
              .client(stretch.client())
              .given(stretch.sight())
              .noteIf(!stretch.shared());
      for (List<Firings.Firing> side : List.of(more, fewer)) {
        for (int i = Math.max(0, side.size() - 3); i < side.size(); i++) {
          draft.evidence(
              side.get(i).step(), name + ", " + (i + 1) + " of " + side.size() + " on this side");
        }
      }
      if (run != null && fewer.isEmpty()) {
        draft.evidence(requireNonNull(run.twin).start, run.ability + " ran here without it");
      }
      draft.submit(
          name
              + " happened "
              + Words.count((byClient ? more : fewer).size(), "time")
              + " on "
              + stretch.client().name()
              + " and "
              + Words.count((byClient ? fewer : more).size(), "time")
              + " on the server");
    }
  }
}
