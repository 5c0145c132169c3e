package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A predicted ability that runs on long after the other side's end, ends twice or is cut short. */
public final class AbilityEndMismatch implements Rule {
  static final Cause SERVER_RUNS_ON =
      new Cause.Named(
          "server-runs-on",
          "end the ability with bReplicateEndAbility true, and see that the server accepts that: bServerRespectsRemoteAbilityCancellation, and the net security policy.");
  static final Cause ENDED_AT_CATCH_UP =
      new Cause.Named(
          "ended-at-catch-up",
          "a predicted effect is removed at catch-up, when the server's copy replaces it, so a task that waits on its handle fires after one round trip."
              + " Wait for the effect's granted tag to be removed instead, or wait on the server alone and let its end replicate.");
  static final Cause CLIENT_RUNS_ON =
      new Cause.Named(
          "client-runs-on",
          "end or cancel the ability on the server with replication on, and see that the client's instance can be cancelled then.");
  static final Cause ENDED_TWICE =
      new Cause.Named(
          "ended-twice",
          "check IsEndAbilityValid at the top of your EndAbility, and end from only one of a task's delegates.");
  static final Cause CUT_SHORT =
      new Cause.Named(
          "cut-short",
          "the client's end also ends the server's run. End locally on the client, with bReplicateEndAbility false, or put a WaitNetSync before the end.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "see whether the server's task was still waiting for the client when the client ended the ability, or something else cancelled it.");

  static final RuleInfo INFO =
      new RuleInfo(
          "ability-end-mismatch",
          "An ability runs on long after the other side's end, ends twice, or is cut short",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          true,
          List.of(
              SERVER_RUNS_ON, ENDED_AT_CATCH_UP, CLIENT_RUNS_ON, ENDED_TWICE, CUT_SHORT, UNKNOWN));

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    StreamState client = sides.client();
    Coverage ends =
        sides.clientRecords(EventCategory.KEYS).and(sides.serverRecords(EventCategory.KEYS));
    if (client != null && !Runs.showsEnds(client, sides.server())) {
      return ends.and(
          Coverage.none(
              client.sharesLogWith(sides.server())
                  ? sides.separateProcesses().reason()
                  : "a log before 5.4 has no line for the end of an ability"));
    }
    Coverage events =
        sides.clientRecords(EventCategory.EVENTS).and(sides.serverRecords(EventCategory.EVENTS));
    return ends.and(
        events.isFull()
            ? events
            : Coverage.partial(
                "a run that is cut short shows by its events, and " + events.reason()));
  }

  @Override
  public Interest interest() {
    return Interest.of(
            Fact.OfAbility.class,
            Fact.EffectRemoved.class,
            Fact.EventFired.class,
            Fact.MontageStarted.class)
        .andActors();
  }

  @Override
  public MatchListener watch(RuleContext context) {
    return new Watch(context);
  }

  private static final class Watch implements MatchListener {
    /** One cancel may have crossed the client's end by chance; this many in a row have not. */
    private static final int CANCELS_IN_A_ROW = 3;

    private static final int MAX_ABILITIES = 4096;

    private final RuleContext context;
    private final Match match;
    private final Runs runs = new Runs();
    private final Firings firings;
    private final ActorNotes<Run> overdue = new ActorNotes<>();
    private final Map<String, Integer> cancels = new LinkedHashMap<>();

    Watch(RuleContext context) {
      this.context = context;
      this.match = context.match();
      this.firings = new Firings(match, runs, this::findLostEvent);
    }

    @Override
    public void onStep(Step step) {
      Run ended = runs.onStep(step);
      firings.onStep(step);
      Run blocking = runs.blocking(step);
      Step ofActor = blocking == null ? step : blocking.start;
      if (step.fact() instanceof Fact.OfAbility && !overdue.all(ofActor).isEmpty()) {
        for (Run run : List.copyOf(overdue.all(ofActor))) {
          overdue.remove(ofActor, run.ability);
          reportRunningOn(run);
        }
      }
      if (ended == null || ended.unsure) {
        return;
      } else if (ended.end != step) {
        reportSecondEnd(ended, step);
      } else if (ended.twin == null ? step.key() != null : ended.twin.end == null) {
        match.schedule(step.time() + match.settleTime(step.stream()), () -> awaitTwin(ended));
      } else if (ended.twin != null && !step.onClient()) {
        findCancel(ended.twin, step);
      }
    }

    @Override
    public void onKeySettled(KeyLedger key) {
      runs.onKeySettled(key);
    }

    private void awaitTwin(Run ended) {
      Run late = ended.twin;
      if (late == null || late.end != null || !runs.isOpen(late)) {
        return;
      }
      StreamState client = clientOf(ended);
      double since = Math.max(requireNonNull(ended.end).time(), late.start.time());
      if (Patience.hasRunOut(match, client, since, () -> awaitTwin(ended))) {
        late.overdueAt = match.now();
        if (runs.hasActor(late.start.stream(), late.start, late.overdueAt)) {
          reportRunningOn(late);
        } else {
          // Only a further line about the actor shows that it was not destroyed.
          overdue.put(late.start, late.ability, late);
        }
      }
    }

    private void reportRunningOn(Run late) {
      Run ended = requireNonNull(late.twin);
      Step end = requireNonNull(ended.end);
      StreamState client = clientOf(late);
      StreamState stream = late.start.stream();
      if (late.unsure
          || !stream.isTimed()
          || !end.stream().isTimed()
          || !Runs.showsEnds(client, match.server())) {
        return;
      }
      String here = stream.isClient() ? stream.name() : "the server";
      String there = stream.isClient() ? "the server" : client.name();
      Step removal = ended.endedAtCatchUp() ? ended.predictionRemoved : null;
      Cause cause =
          stream.isClient() ? CLIENT_RUNS_ON : removal != null ? ENDED_AT_CATCH_UP : SERVER_RUNS_ON;
      Draft draft = context.report(cause, late.ability, end);
      if (removal != null) {
        draft.evidence(
            removal,
            "the catch-up removed the predicted " + requireNonNull(removal.effect()).name());
      }
      draft
          .on(late.start.key())
          .client(client)
          .given(stream.completeness(EventCategory.KEYS, late.start.time(), late.overdueAt))
          .given(end.stream().completeness(EventCategory.KEYS, end.time(), late.overdueAt))
          .evidence(late.start, late.ability + " started on " + here)
          .evidence(end, (Run.isCancel(end) ? "it was cancelled on " : "it ended on ") + there)
          .evidence(late.end, "it ended on " + here)
          .submit(
              late.ability
                  + " was still running on "
                  + here
                  + " "
                  + Words.duration(late.overdueAt - end.time())
                  + " after it ended on "
                  + there
                  + (removal == null ? "" : " at catch-up"));
    }

    private void reportSecondEnd(Run run, Step again) {
      Step first = requireNonNull(run.end);
      context
          .report(ENDED_TWICE, run.ability, again)
          .on(run.start.key())
          .given(again.stream().completeness(EventCategory.KEYS, first.time(), again.time()))
          .evidence(run.start, run.ability + " started once")
          .evidence(first, "it ended")
          .evidence(again, "it ended again")
          .submit(run.ability + " ended twice on " + again.stream().name());
      run.unsure = true;
    }

    /** The engine cancels a server's run whose task still waits for a client that has ended. */
    private void findCancel(Run onClient, Step serverEnd) {
      if (!Run.isCancel(serverEnd) || !onClient.endedItsTwin()) {
        cancels.remove(onClient.ability);
      } else if (Runs.showsEnds(onClient.start.stream(), serverEnd.stream())) {
        boolean habit = cancels.merge(onClient.ability, 1, Integer::sum) >= CANCELS_IN_A_ROW;
        Eldest.trim(cancels, MAX_ABILITIES);
        cutShort(habit ? CUT_SHORT : UNKNOWN, onClient)
            .noteIf(!habit)
            .suspectedIf(true)
            .submit(
                onClient.ability
                    + " was cancelled on the server as "
                    + onClient.start.stream().name()
                    + " ended it");
      }
    }

    private void findLostEvent(Firings.Stretch stretch) {
      if (!stretch.shared() || stretch.onClient().size() < stretch.onServer().size()) {
        return;
      }
      Firings.Firing lost = null;
      Run cut = null;
      int excused = 0;
      for (Firings.Firing firing : stretch.onClient()) {
        List<Run> stopped =
            firing.runs().stream().filter(run -> run.twinStoppedBefore(firing.step())).toList();
        if (!stopped.isEmpty()
            && stopped.stream().allMatch(Run::endedItsTwin)
            && !isMatched(stretch, stopped.get(0))) {
          lost = firing;
          cut = stopped.get(0);
        } else if (!firing.isOwed()) {
          excused++;
        }
      }
      if (lost != null
          && cut != null
          && stretch.onClient().size() - excused > stretch.onServer().size()
          && !Run.isCancel(requireNonNull(requireNonNull(cut.twin).end))) {
        String name = stretch.topic().name();
        cutShort(CUT_SHORT, cut)
            .given(stretch.sight())
            .evidence(lost.step(), "the client got as far as " + name)
            .submit(
                cut.ability
                    + " was ended by "
                    + stretch.client().name()
                    + " before the server reached "
                    + name);
      }
    }

    /** Whether the server fired as often in the twin as the client did in this run. */
    private static boolean isMatched(Firings.Stretch stretch, Run run) {
      return stretch.onServer().stream().filter(firing -> firing.runs().contains(run.twin)).count()
          >= stretch.onClient().stream().filter(firing -> firing.runs().contains(run)).count();
    }

    private Draft cutShort(Cause cause, Run onClient) {
      Step serverEnd = requireNonNull(requireNonNull(onClient.twin).end);
      return context
          .report(cause, onClient.ability, requireNonNull(onClient.end))
          .on(onClient.start.key())
          .evidence(onClient.end, onClient.ability + " ended on the client")
          .evidence(
              serverEnd,
              Run.isCancel(serverEnd) ? "the server cancelled it" : "it ended on the server");
    }

    private static StreamState clientOf(Run paired) {
      return (paired.start.onClient() ? paired : requireNonNull(paired.twin)).start.stream();
    }
  }
}
