package gastrace.rules.checks;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.key.Leftover;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.wording.KeyAdvice;
import gastrace.rules.wording.LeftoverProof;
import java.util.List;

/** A client's attribute that stays wrong once its keys have settled. */
public final class PhantomAttribute implements Rule {
  static final Cause STALE_KEY = new Cause.Named("stale-key", KeyAdvice.STALE_KEY);
  static final Cause NEVER_SENT = new Cause.Named("key-never-sent", KeyAdvice.NEVER_SENT);
  static final Cause ACK_LOST = new Cause.Named("ack-lost", KeyAdvice.ACK_LOST);
  static final Cause CHILD_NOT_LINKED =
      new Cause.Named("child-not-linked", KeyAdvice.CHILD_NOT_LINKED);
  static final Cause WROTE_BASE =
      new Cause.Named(
          "client-wrote-base",
          "a base value cannot be rolled back. Apply the change as a predicted effect, or write it on the server alone.");
  static final Cause CALLBACK_WROTE_BASE =
      new Cause.Named(
          "callback-wrote-base",
          "a callback answers a predicted change by writing a base value. Run it only with authority.");
  static final Cause STALE_AGGREGATOR =
      new Cause.Named(
          "stale-aggregator",
          "call GAMEPLAYATTRIBUTE_REPNOTIFY in the attribute's OnRep, so that the aggregator gets the new base.");
  static final Cause PLAIN_FLOAT =
      new Cause.Named(
          "plain-float",
          "a client has to guess a plain float's base. Make it an FGameplayAttributeData, replicated with REPNOTIFY_Always.");
  static final Cause SERVER_ONLY_MODIFIERS =
      new Cause.Named(
          "server-only-modifiers",
          "this client has an aggregator but not the server's effects. Do not predict or capture this attribute here, or replicate the effects.");
  static final Cause NOT_REPLICATED =
      new Cause.Named(
          "not-replicated",
          "add the attribute to GetLifetimeReplicatedProps with a condition that includes this client, or exempt it if it is local on purpose.");
  static final Cause EVALUATED_DIFFERENTLY =
      new Cause.Named(
          "evaluated-differently",
          "the base is right. Keep to one Override at a time, and make magnitudes, clamps and inhibition depend on replicated state alone.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "compare both sides' history of the attribute with: gastrace query INPUT -c \"attr NAME\".");

  static final RuleInfo INFO =
      new RuleInfo(
          "phantom-attribute",
          "A client's attribute stays wrong once its keys have settled",
          Severity.ERROR,
          RuleInfo.Rank.PHANTOM,
          true,
          List.of(
              WROTE_BASE,
              CALLBACK_WROTE_BASE,
              STALE_KEY,
              NEVER_SENT,
              ACK_LOST,
              CHILD_NOT_LINKED,
              STALE_AGGREGATOR,
              PLAIN_FLOAT,
              SERVER_ONLY_MODIFIERS,
              NOT_REPLICATED,
              EVALUATED_DIFFERENTLY,
              UNKNOWN));

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    Coverage leftovers =
        sides.clientRecords(EventCategory.KEYS, EventCategory.EFFECTS).and(sides.keysAreLogged());
    StreamState client = sides.client();
    if (client == null || client.fromLog()) {
      return leftovers;
    }
    Coverage values =
        sides
            .clientRecords(EventCategory.ATTRIBUTES)
            .and(sides.serverRecords(EventCategory.ATTRIBUTES));
    StreamState server = sides.server();
    if (!values.isFull()) {
      return Coverage.partial(values.reason());
    } else if (!client.isTimed() || (server != null && !server.isTimed())) {
      return Coverage.partial("without times, nothing shows when a value has settled");
    }
    return client.declaresActors()
        ? values
        : Coverage.partial(
            client.name() + " declares no actor, so a missing update proves nothing");
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(Leftover.ALL, left -> report(left, out));
  }

  private static void report(Leftover left, Reporter out) {
    String attribute = left.effect().movedAttribute();
    if (attribute != null) {
      LeftoverProof.prove(out.finding(causeOf(left.kind()), attribute, left), left)
          .submit(
              "%s kept the prediction of %s on %s: %s",
              attribute,
              left.effect().name(),
              left.at().stream().name(),
              LeftoverProof.why(left.key(), left.kind()));
    }
  }

  @Override
  public Interest interest() {
    return Interest.of(Fact.Attribute.class, Fact.EffectApplied.class, Fact.ActorGone.class);
  }

  @Override
  public MatchListener watch(RuleContext context) {
    SettledValues values = new SettledValues(context);
    LoggedRollbacks rollbacks = new LoggedRollbacks(context);
    return new MatchListener() {
      @Override
      public void onStep(Step step) {
        if (!step.stream().fromLog()) {
          values.onStep(step);
        } else if (step.onClient() && step.fact() instanceof Fact.Attribute value) {
          rollbacks.onClientValue(step, value);
        }
        if (!step.onClient() && step.fact() instanceof Fact.Attribute value) {
          rollbacks.onServerValue(step, value);
        }
      }

      @Override
      public void onKeySettled(KeyLedger key) {
        rollbacks.onKeySettled(key);
      }
    };
  }

  private static Cause causeOf(Leftover.Kind kind) {
    return switch (kind) {
      case ADDED_LATE -> STALE_KEY;
      case PARENT_REJECTED -> CHILD_NOT_LINKED;
      case NEVER_SENT, UNSENT_PARENT, UNSENT_CHILD -> NEVER_SENT;
      case ACK_LOST -> ACK_LOST;
      case NOT_REMOVED -> UNKNOWN;
    };
  }
}
