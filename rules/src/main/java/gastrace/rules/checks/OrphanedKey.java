package gastrace.rules.checks;

import static java.util.Objects.requireNonNullElse;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.key.AcceptedChild;
import gastrace.parsers.model.key.Leftover;
import gastrace.parsers.model.key.LeftoverCue;
import gastrace.parsers.model.key.OvertakenRejection;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.wording.KeyAdvice;
import gastrace.rules.wording.LeftoverProof;

/** A key, or its work, that outlives its parent's rejection or is never resolved. */
public final class OrphanedKey extends BuiltInRule {
  enum Why implements Cause {
    CHILD_ACCEPTED(KeyAdvice.CHILD_ACCEPTED),
    CHILD_NOT_LINKED(KeyAdvice.CHILD_NOT_LINKED),
    KEY_NEVER_SENT(KeyAdvice.NEVER_SENT),
    ACK_LOST(KeyAdvice.ACK_LOST),
    UNSENT_PARENT(
        "the effect was applied in an outer FScopedPredictionWindow, and only the key of an inner one reached the server. Move the effect into the ability or task that sends its key."
            + " From 5.4 you can instead set AbilitySystem.PredictionKey.DepChainBehavior to 1."),
    UNSENT_CHILD(
        "the effect was applied in an inner FScopedPredictionWindow, and only the key of the outer one reached the server."
            + " Remove the inner one, or replace it with Wait Net Sync (Only Server Wait), which sends its key."),
    STALE_KEY(KeyAdvice.STALE_KEY),
    REJECTION_OVERTAKEN(
        "when packet loss delays a rejection, the engine no longer stops the predicted montage."
            + " Replace PlayMontage on the Ability System Component with PlayMontageAndWait, with Stop when Ability Ends ticked."),
    UNKNOWN(
        "the engine removes a predicted effect once the server has answered its prediction key, and this one stayed."
            + " Search for where the effect is applied, and use the ability's ApplyGameplayEffectToOwner, with no prediction key of your own.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  public OrphanedKey() {
    super(
        new RuleInfo(
            "orphaned-key",
            "A predicted ability, effect or cue survives a rejection, or never gets the server's answer",
            Severity.ERROR,
            RuleInfo.Rank.ORPHAN,
            null,
            Why.values()),
        "%s was predicted and never rolled back");
  }

  @Override
  public Coverage coverage(Sides sides) {
    return sides
        .clientRecords(EventCategory.KEYS)
        .and(sides.keysAreLogged())
        .and(sides.clientRecords(EventCategory.EFFECTS).orPartial());
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(AcceptedChild.ALL, child -> report(child, out));
    model.on(Leftover.ALL, effect -> report(effect, out));
    model.on(LeftoverCue.ALL, cue -> report(cue, out));
    model.on(OvertakenRejection.ALL, montage -> report(montage, out));
  }

  private static void report(AcceptedChild child, Reporter out) {
    KeyLedger key = child.key();
    KeyLedger parent = child.rejected();
    String ability = subject(key, "key " + key.number());
    out.finding(Why.CHILD_ACCEPTED, ability, child.at())
        .evidence(
            requireNonNullElse(key.activated(), child.at()),
            "the client activated %s (key %s) from inside %s (key %s)",
            ability,
            key.number(),
            subject(parent, "another prediction"),
            parent.number())
        .verdictOf(parent)
        .verdictOf(key)
        .submit(
            "%s still ran for %s after the server rejected %s",
            ability, child.at().stream().name(), subject(parent, "the ability that activated it"));
  }

  private static void report(Leftover left, Reporter out) {
    String effect = left.effect().name();
    Why ofChild = left.key().rolledBackBy() == null ? Why.UNSENT_CHILD : Why.CHILD_NOT_LINKED;
    Why why = left.mayBeUnderHiddenChild() ? ofChild : causeOf(left.kind());
    boolean keyWasResolved =
        left.kind() == Leftover.Kind.ADDED_LATE || left.kind() == Leftover.Kind.NOT_REMOVED;
    LeftoverProof.prove(out.finding(why, subject(left.key(), effect), left), left)
        .leaveTo("phantom-attribute", keyWasResolved && left.effect().movedAttribute() != null)
        .submit(
            "%s is stuck on %s: %s",
            effect, left.at().stream().name(), LeftoverProof.why(left.key(), left.kind()));
  }

  private static void report(LeftoverCue left, Reporter out) {
    KeyLedger key = left.key();
    Draft draft =
        out.finding(causeOf(left.kind()), subject(key, left.cue()), left)
            .evidence(left.at(), "%s was predicted under key %s", left.cue(), key.number());
    LeftoverProof.proveNoAck(draft, key)
        .submit(
            "%s keeps playing on %s: %s",
            left.cue(), left.at().stream().name(), LeftoverProof.why(key, left.kind()));
  }

  private static void report(OvertakenRejection left, Reporter out) {
    KeyLedger key = left.key();
    out.finding(Why.REJECTION_OVERTAKEN, subject(key, left.montage()), left)
        .evidence(left.at(), "%s started under key %s", left.montage(), key.number())
        .evidence(
            key.caughtUpBy(), "key %s was acknowledged before its rejection arrived", key.number())
        .evidence(key.rolledBackBy(), "the rejection arrived, and the montage kept playing")
        .submit(
            "%s kept playing on %s after the server rejected %s",
            left.montage(), left.at().stream().name(), subject(key, "its ability"));
  }

  private static String subject(KeyLedger key, String otherwise) {
    return key.isActivation() && key.ability() != null ? key.ability() : otherwise;
  }

  private static Why causeOf(Leftover.Kind kind) {
    return switch (kind) {
      case ADDED_LATE -> Why.STALE_KEY;
      case PARENT_REJECTED -> Why.CHILD_NOT_LINKED;
      case NEVER_SENT -> Why.KEY_NEVER_SENT;
      case ACK_LOST -> Why.ACK_LOST;
      case UNSENT_PARENT -> Why.UNSENT_PARENT;
      case UNSENT_CHILD -> Why.UNSENT_CHILD;
      case NOT_REMOVED -> Why.UNKNOWN;
    };
  }
}
