package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.key.Leftover;
import gastrace.parsers.model.state.UncheckedWrite;
import gastrace.parsers.model.state.UnrestoredValue;
import gastrace.parsers.model.state.ValueMismatch;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import gastrace.rules.wording.KeyAdvice;
import gastrace.rules.wording.LeftoverProof;

/** A client's attribute that stays wrong once its keys have settled. */
public final class PhantomAttribute extends BuiltInRule {
  enum Why implements Cause {
    CLIENT_WROTE_BASE(
        "the client set the attribute directly, and the engine rolls back only Gameplay Effects."
            + " Search for the attribute's setter, SetNumericAttributeBase and ApplyModToAttributeUnsafe."
            + " Make the change with an effect (ApplyGameplayEffectToOwner), or put the call behind HasAuthority."),
    CALLBACK_WROTE_BASE(
        "a callback set this attribute on the client when a predicted effect changed a value, and that is never rolled back."
            + " Search PreAttributeChange, PostAttributeChange and attribute change delegates for its setter or ApplyModToAttributeUnsafe. Call that only if IsOwnerActorAuthoritative()."),
    STALE_KEY(KeyAdvice.STALE_KEY),
    KEY_NEVER_SENT(KeyAdvice.NEVER_SENT),
    ACK_LOST(KeyAdvice.ACK_LOST),
    CHILD_NOT_LINKED(KeyAdvice.CHILD_NOT_LINKED),
    STALE_AGGREGATOR(
        "the client keeps calculating from the old base value. Call GAMEPLAYATTRIBUTE_REPNOTIFY in the attribute's OnRep function."),
    PLAIN_FLOAT(
        "the attribute is a plain float, so the client has to guess its base value."
            + " Declare it as FGameplayAttributeData, and replicate it with DOREPLIFETIME_CONDITION_NOTIFY and REPNOTIFY_Always."),
    SERVER_ONLY_MODIFIERS(
        "this client recalculates the attribute without the server's effects, which the replication mode does not send it."
            + " Do not predict effects on that actor, or call SetReplicationMode with Full (Mixed is enough for the player's own actor)."),
    NOT_REPLICATED(
        "the server's value never reaches this client. In GetLifetimeReplicatedProps, add DOREPLIFETIME_CONDITION_NOTIFY for it, with COND_None and REPNOTIFY_Always."
            + " If it is local on purpose, exempt it in gastrace.json."),
    EVALUATED_DIFFERENTLY(
        "both sides have the same base value and calculate different results."
            + " Look for two Override modifiers at once, and for a clamp in PreAttributeChange or an Ongoing Tag Requirement that reads something unreplicated."),
    UNKNOWN(
        "search for what changes this attribute on the client, and for a replication condition that holds it back. To see every change on both sides:"
            + " gastrace query INPUT -c \"attr NAME\"");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  private static final String NOT_UNDONE = ", but a value that was set directly is not restored";

  public PhantomAttribute() {
    super(
        new RuleInfo(
            "phantom-attribute",
            "A client's attribute stays wrong after the server has answered",
            Severity.ERROR,
            RuleInfo.Rank.PHANTOM,
            Mention.Kind.ATTRIBUTE,
            Why.values()),
        "%s stayed wrong on a client");
  }

  @Override
  public Coverage coverage(Sides sides) {
    StreamState client = sides.client();
    if (client == null || !client.shows(Capability.BASE_VALUES)) {
      return sides
          .clientRecords(EventCategory.KEYS, EventCategory.EFFECTS)
          .and(sides.keysAreLogged());
    }
    Coverage values = sides.bothRecord(EventCategory.ATTRIBUTES);
    StreamState server = sides.server();
    if (!values.isFull()) {
      return values.orPartial();
    } else if (!client.isTimed() || (server != null && !server.isTimed())) {
      return Coverage.partial(
          "the input has no times, so a wrong value cannot be told from a late one");
    }
    return client.declaresActors()
        ? values
        : Coverage.partial(
            client.name()
                + " has no \"actor\" events, so it is not known which actors replicate to it");
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(Leftover.ALL, left -> report(left, out));
    model.on(ValueMismatch.ALL, value -> report(value, out));
    model.on(UncheckedWrite.ALL, write -> report(write, out));
    model.on(UnrestoredValue.ALL, value -> report(value, out));
  }

  private static void report(Leftover left, Reporter out) {
    String attribute = left.effect().movedAttribute();
    if (attribute != null) {
      LeftoverProof.prove(out.finding(diagnose(left), attribute, left), left)
          .submit(
              "%s is %s on %s, where %s is stuck: %s",
              attribute,
              Words.offBy(left.effect().movedBy()),
              left.at().stream().name(),
              left.effect().name(),
              LeftoverProof.why(left.key(), left.kind()));
    }
  }

  private static Why diagnose(Leftover left) {
    return switch (left.kind()) {
      case ADDED_LATE -> Why.STALE_KEY;
      case PARENT_REJECTED -> Why.CHILD_NOT_LINKED;
      case NEVER_SENT, UNSENT_PARENT, UNSENT_CHILD -> Why.KEY_NEVER_SENT;
      case ACK_LOST -> Why.ACK_LOST;
      case NOT_REMOVED -> Why.UNKNOWN;
    };
  }

  private static void report(ValueMismatch value, Reporter out) {
    String ours = Words.value(value.onClient());
    String theirs = Words.value(value.onServer());
    KeyLedger key = value.key();
    Draft draft =
        out.finding(diagnose(value), value.name(), value)
            .evidence(value.serverStep(), "the server had %s", theirs);
    Step blamed = value.blamed();
    String lasting = "";
    if (blamed != null && blamed.fact() instanceof Fact.EffectApplied applied) {
      draft.evidence(blamed, "%s was predicted%s", applied.effect(), Words.under(key));
    } else if (blamed != null) {
      proveWrite(draft, blamed);
      lasting = NOT_UNDONE;
    }
    if (key != null) {
      String outcome =
          key.resolvedBy() == key.rolledBackBy() ? "was rolled back" : "was acknowledged";
      draft
          .verdictOf(key)
          .evidence(key.resolvedBy(), "key %s %s%s", key.number(), outcome, lasting);
    }
    Step seen = value.clientStep();
    draft
        .evidence(seen == blamed ? null : seen, "the client was left with %s", ours)
        .submit(
            "%s%s is %s on %s: %s, while the server has %s",
            value.ofBase() ? "The base value of " : "",
            value.name(),
            Words.offBy(value.onClient() - value.onServer()),
            value.client().name(),
            ours,
            theirs);
  }

  private static Why diagnose(ValueMismatch value) {
    return switch (value.kind()) {
      case WRITTEN -> Why.CLIENT_WROTE_BASE;
      case WRITTEN_BY_CALLBACK -> Why.CALLBACK_WROTE_BASE;
      case NEVER_RECEIVED -> Why.NOT_REPLICATED;
      case BEHIND -> Why.UNKNOWN;
      case PLAIN_FLOAT -> Why.PLAIN_FLOAT;
      case STALE_AGGREGATOR -> Why.STALE_AGGREGATOR;
      case FEWER_MODIFIERS -> Why.SERVER_ONLY_MODIFIERS;
      case EVALUATED_DIFFERENTLY -> Why.EVALUATED_DIFFERENTLY;
    };
  }

  private static Draft proveWrite(Draft draft, Step write) {
    String base = Words.value(requireNonNull(((Fact.Attribute) write.fact()).base()));
    return draft.evidence(
        write, "the client set the base value to %s%s", base, Words.under(write.key()));
  }

  private static void report(UncheckedWrite write, Reporter out) {
    KeyLedger key = write.key();
    proveWrite(out.finding(Why.CLIENT_WROTE_BASE, write.attribute(), write), write.at())
        .evidence(key.rolledBackBy(), "key %s was rolled back%s", key.number(), NOT_UNDONE)
        .submit(
            "%s stayed at %s on %s after a rollback; the input does not show the server's value",
            write.attribute(), Words.value(write.base()), write.at().stream().name());
  }

  private static void report(UnrestoredValue value, Reporter out) {
    String name = value.attribute();
    KeyLedger key = value.key();
    String unrepaired =
        value.confirmed()
            ? "nothing restored " + name + " on either side"
            : "the log never shows it restored";
    out.finding(value.written() ? Why.CLIENT_WROTE_BASE : Why.CALLBACK_WROTE_BASE, name, value)
        .evidence(
            value.serverChange(),
            "the server changed %s on some actor, which may have repaired it",
            name)
        .evidence(
            value.at(),
            "%s went from %s to %s under key %s%s",
            name,
            Words.value(value.from()),
            Words.value(value.to()),
            key.number(),
            value.written() ? ", with no Gameplay Effect" : "")
        .evidence(key.rolledBackBy(), "key %s was rolled back, and %s", key.number(), unrepaired)
        .verdictOf(key.serverVerdict() != null ? key : null)
        .submit(
            "%s %s %s on %s after a rollback: %s instead of %s",
            name,
            value.confirmed() ? "is" : "seems",
            Words.offBy(value.value() - value.expected()),
            value.at().stream().name(),
            Words.value(value.value()),
            Words.value(value.expected()));
  }
}
