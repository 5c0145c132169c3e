package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.Words;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Names the mechanism behind a second play of a cue, and proves it. */
final class Replays {
  private Replays() {}

  /**
   * Starts the finding.
   *
   * @param cause the server's step, where the input has it
   * @param sent the server's multicast, where the input has it
   */
  static Draft draft(
      RuleContext context, Play first, Play second, @Nullable Step cause, @Nullable Step sent) {
    KeyLedger key = first.own ? first.key() : second.key();
    boolean keyed =
        cause != null
            && first.sharesFamilyWith(cause)
            && !cause.losesKey()
            && !cause.underStoredKey();
    return context
        .report(mechanism(first, second, cause, keyed, sent), first.id.cue(), first.step)
        .on(key)
        .evidence(
            first.step,
            (first.own ? "the client played " : "the client received ")
                + first.id.cue()
                + " ("
                + first.id.event().label()
                + ")"
                + (first.fact.effect() == null ? "" : " for " + first.fact.effect())
                + (key == null ? "" : " under key " + key.number()))
        .evidence(
            cause,
            "the server caused it once, "
                + (keyed
                    ? "under key " + requireNonNull(requireNonNull(cause).key()).number()
                    : "without the client's key"))
        .evidence(
            second.step,
            "the client played it again" + differences(first.fact.params(), second.fact.params()));
  }

  static String message(Play first, Play second) {
    double gap = second.time() - first.time();
    return first.id.cue()
        + " played twice on "
        + first.step.stream().name()
        + (gap > 0 && first.step.stream().isTimed() ? ", " + Words.duration(gap) + " apart" : "");
  }

  private static Cause mechanism(
      Play first, Play second, @Nullable Step cause, boolean keyed, @Nullable Step sent) {
    KeyLedger key = first.key();
    if (!first.own) {
      boolean twoRoutes =
          first.id.event().starts() && (first.carrier == null) != (second.carrier == null);
      return twoRoutes ? DoublePlayedCue.REPLICATION_MODE : DoublePlayedCue.UNKNOWN;
    } else if (key == null || second.own || first.fact.origin() == Origin.LOCAL) {
      return DoublePlayedCue.LOCAL_AND_REPLICATED;
    } else if (key.rejectedAncestor() != null) {
      return DoublePlayedCue.PARENT_REJECTED;
    } else if (cause != null
        && cause.losesKey()
        && !(cause.stream().profile().predictsStacks() && cause.key() == null)) {
      return DoublePlayedCue.STACKED;
    } else if (keyed || (first.sharesFamilyWith(second.step) && first.id.event().starts())) {
      return despiteKey(first, second, cause != null && keyed ? cause : second.step, sent);
    } else if (key.keyTree().stream().noneMatch(KeyLedger::reachedTheWire)) {
      return DoublePlayedCue.NEVER_SENT;
    }
    // Without an effect, a local play in a window looks the same as a predicted one.
    boolean inWindow =
        cause != null
            && first.fact.effect() == null
            && !first.step.event().inferred().isEmpty()
            && key.keyTree().stream()
                .anyMatch(
                    relative -> relative.acked() != null && relative.acked().inFrameOf(cause));
    return cause == null || inWindow ? DoublePlayedCue.UNKNOWN : DoublePlayedCue.KEY_LOST;
  }

  private static Cause despiteKey(Play first, Play second, Step keyed, @Nullable Step sent) {
    KeyLedger key = requireNonNull(first.key());
    ActiveEffect predicted = first.carrier == null ? null : first.carrier.effect();
    Step resolved = key.resolvedBy();
    if (first.id.event() == CueEvent.EXECUTED) {
      return sent != null && sent.event().key() == 0
          ? DoublePlayedCue.KEY_LOST
          : DoublePlayedCue.KEY_IGNORED;
    } else if (second.carrier == null && second.fact.effect() == null) {
      boolean ownActor = first.step.stream().owns(first.id.actor());
      return predicted == null
          ? DoublePlayedCue.UNKNOWN
          : ownActor ? DoublePlayedCue.REPLICATION_MODE : DoublePlayedCue.ON_TARGET;
    } else if (keyed.key() != key) {
      return DoublePlayedCue.OTHER_KEY;
    } else if (predicted != null
        && predicted.removedAt() <= second.time()
        && (resolved == null || predicted.removedAt() < resolved.time())) {
      return DoublePlayedCue.EXPIRED;
    }
    return resolved != null && resolved.time() <= second.time()
        ? DoublePlayedCue.ACK_FIRST
        : DoublePlayedCue.KEY_IGNORED;
  }

  private static String differences(Map<String, String> first, Map<String, String> second) {
    StringJoiner changed = new StringJoiner(", ", ", with ", "").setEmptyValue("");
    second.forEach(
        (name, value) -> {
          if (first.containsKey(name) && !value.equals(first.get(name))) {
            changed.add(name + " " + value + " for " + first.get(name));
          }
        });
    return changed.toString();
  }
}
