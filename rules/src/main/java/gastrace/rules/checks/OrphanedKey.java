package gastrace.rules.checks;

import gastrace.parsers.event.CueEvent;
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
import gastrace.parsers.model.Recent;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import java.util.List;
import java.util.Objects;

/** A key, or its work, that outlives its parent's rejection or is never resolved. */
public final class OrphanedKey implements Rule {
  static final Cause CHILD_ACCEPTED =
      new Cause.Named(
          "child-accepted",
          "the server judges each activation alone. Make the child ability require a tag that its parent grants.");
  static final Cause CHILD_NOT_LINKED =
      new Cause.Named(
          "child-not-linked",
          "up to 5.3 a root key's rejection does not reach its direct child. Do this work under the activation's own key, or undo it when the ability ends.");
  static final Cause NEVER_SENT =
      new Cause.Named(
          "key-never-sent",
          "only a key that an RPC carries is acknowledged. Open the window with a task that sends it, such as WaitNetSync, or apply the effect on the server alone.");
  static final Cause ACK_LOST =
      new Cause.Named(
          "ack-lost",
          "open an FScopedPredictionWindow with the key on the server, on the component that made it; check that its owner replicates, and that no key 32 later takes its slot first.");
  static final Cause UNSENT_PARENT =
      new Cause.Named(
          "unsent-parent",
          "do the work inside the window whose key is sent, or set AbilitySystem.PredictionKey.DepChainBehavior to 1.");
  static final Cause UNSENT_CHILD =
      new Cause.Named(
          "unsent-child",
          "this engine does not pass a parent's ack down to this child. Send the child's key, or do the work under the parent's.");
  static final Cause STALE_KEY =
      new Cause.Named(
          "stale-key",
          "a key serves one window, in one frame. Open a new one with WaitNetSync before you apply the effect.");
  static final Cause OVERTAKEN =
      new Cause.Named(
          "rejection-overtaken",
          "an ack that comes first deletes the key's reject handlers. Stop the montage when the ability ends, for example with PlayMontageAndWait.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "find what keeps the effect alive: the engine removes a predicted effect when its key is rejected or caught up.");

  static final RuleInfo INFO =
      new RuleInfo(
          "orphaned-key",
          "A key or its work outlives its parent's rejection, or is never resolved",
          Severity.ERROR,
          RuleInfo.Rank.ORPHAN,
          true,
          List.of(
              CHILD_ACCEPTED,
              CHILD_NOT_LINKED,
              NEVER_SENT,
              ACK_LOST,
              UNSENT_PARENT,
              UNSENT_CHILD,
              STALE_KEY,
              OVERTAKEN,
              UNKNOWN));

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    Coverage keys = sides.clientRecords(EventCategory.KEYS);
    Coverage effects = sides.clientRecords(EventCategory.EFFECTS);
    return keys.and(sides.keysAreLogged())
        .and(effects.isFull() ? effects : Coverage.partial(effects.reason()));
  }

  @Override
  public Interest interest() {
    return Interest.of(Fact.MontageStopped.class);
  }

  @Override
  public MatchListener watch(RuleContext context) {
    return new Watch(context);
  }

  private static final class Watch implements MatchListener {

    private final RuleContext context;
    private final Recent<String, Step> montageStops;

    Watch(RuleContext context) {
      this.context = context;
      Timing timing = context.match().timing();
      this.montageStops = new Recent<>(timing::keyMemory);
    }

    @Override
    public void onStep(Step step) {
      if (step.fact() instanceof Fact.MontageStopped stopped && step.onClient()) {
        montageStops.add(stopped.montage(), step, step.time());
      }
    }

    @Override
    public void onKeySettled(KeyLedger key) {
      StreamState client = key.player().client();
      if (client == null) {
        return;
      }
      findAcceptedChild(key, client);
      for (Leftover leftover : Leftover.of(key, context.match())) {
        boolean phantom =
            leftover.kind() == Leftover.Kind.ADDED_LATE
                || leftover.kind() == Leftover.Kind.NOT_REMOVED;
        if (!(phantom
            && leftover.effect().movedAttribute() != null
            && context.isSelected(PhantomAttribute.INFO.name()))) {
          String effect = leftover.effect().name();
          // Such a log shows no child key, so the child's work appears under its parent.
          boolean hiddenChild =
              leftover.kind() == Leftover.Kind.NOT_REMOVED
                  && key.rolledBackBy() != null
                  && client.fromLog()
                  && !client.profile().linksRoot();
          leftover
              .prove(
                  context.report(
                      hiddenChild ? CHILD_NOT_LINKED : causeOf(leftover.kind()),
                      subject(key, effect),
                      leftover.applied()))
              .submit(effect + " was left behind on " + client.name() + ": " + leftover.why());
        }
      }
      if (!key.isResolved() || key.rolledBackBy() != null) {
        for (Step step : key.steps()) {
          findOtherWork(key, step);
        }
      }
    }

    private void findAcceptedChild(KeyLedger key, StreamState client) {
      KeyLedger parent = key.rejectedAncestor();
      if (parent == null
          || key.verdict() != KeyLedger.Verdict.ACCEPTED
          || key.rounds() > 1
          || key.opened() == null) {
        return;
      }
      for (KeyLedger relative : key.keyTree()) {
        if (relative == key) {
          break;
        } else if (relative.verdict() == KeyLedger.Verdict.ACCEPTED
            && relative.rejectedAncestor() == parent) {
          return;
        }
      }
      String ability = subject(key, "key " + key.number());
      Draft draft =
          context
              .report(CHILD_ACCEPTED, ability, key.opened())
              .evidence(
                  key.activated() != null ? key.activated() : key.opened(),
                  ability
                      + " started under key "
                      + key.number()
                      + ", a child of key "
                      + parent.number());
      Verdicts.prove(Verdicts.prove(draft, parent), key)
          .submit(
              ability
                  + " ran on for "
                  + client.name()
                  + " after the server rejected its parent"
                  + (parent.ability() == null ? "" : ", " + parent.ability()));
    }

    private void findOtherWork(KeyLedger key, Step step) {
      Match match = context.match();
      if (step.fact() instanceof Fact.CuePlayed played
          && played.event() == CueEvent.ON_ACTIVE
          && played.origin() == Origin.PREDICTED
          && played.effect() == null
          && !key.isResolved()
          && !Verdicts.isRefused(key)) {
        Leftover.Kind kind = Leftover.whyUnresolved(key);
        Draft draft =
            context
                .report(causeOf(kind), subject(key, played.cue()), step)
                .given(Leftover.sightOfNoAck(key, step, match.now(), match))
                .suspectedIf(step.stream().fromLog() || !step.event().inferred().isEmpty())
                .evidence(step, played.cue() + " was predicted under key " + key.number());
        Leftover.proveNoAck(draft, key);
        draft.submit(
            played.cue()
                + " was left on for "
                + step.stream().name()
                + ": "
                + Leftover.whyUnresolved(key, kind));
      } else if (step.fact() instanceof Fact.MontageStarted started && step.onClient()) {
        findOvertakenRejection(key, step, started.montage());
      }
    }

    private void findOvertakenRejection(KeyLedger key, Step started, String montage) {
      Step ack = key.caughtUpBy();
      Step rejection = key.rolledBackBy();
      if (ack == null || rejection == null || ack.event().order() > rejection.event().order()) {
        return;
      }
      double due = rejection.time() + context.match().settleTime(key.player());
      for (Step stop : montageStops.of(montage)) {
        if (stop.stream() == started.stream()
            && Objects.equals(stop.event().actor(), started.event().actor())
            && stop.time() >= started.time()
            && stop.time() <= due) {
          return;
        }
      }
      context
          .report(OVERTAKEN, subject(key, montage), started)
          .given(started.stream().completeness(EventCategory.MONTAGES, started.time(), due))
          .evidence(started, montage + " started under key " + key.number())
          .evidence(ack, "key " + key.number() + " caught up, which deleted its reject handlers")
          .evidence(rejection, "the rejection came, and the montage played on")
          .submit(
              montage
                  + " played on for "
                  + started.stream().name()
                  + " after key "
                  + key.number()
                  + " was rejected");
    }
  }

  private static String subject(KeyLedger key, String otherwise) {
    return key.isActivation() && key.ability() != null ? key.ability() : otherwise;
  }

  private static Cause causeOf(Leftover.Kind kind) {
    return switch (kind) {
      case ADDED_LATE -> STALE_KEY;
      case PARENT_REJECTED -> CHILD_NOT_LINKED;
      case NEVER_SENT -> NEVER_SENT;
      case ACK_LOST -> ACK_LOST;
      case UNSENT_PARENT -> UNSENT_PARENT;
      case UNSENT_CHILD -> UNSENT_CHILD;
      case NOT_REMOVED -> UNKNOWN;
    };
  }
}
