package gastrace.rules.checks;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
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
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A predicted activation that the server refuses. */
public final class ActivationRejected implements Rule {
  static final Cause COOLDOWN =
      new Cause.Named(
          "cooldown",
          "the client thought that the cooldown was over, or never had it. Commit it while the activation's window is open, before any delay or montage event;"
              + " then the client blocks the next attempt itself. A cooldown shorter than a round trip cannot pace an ability: time that on the client.");
  static final Cause COST =
      new Cause.Named(
          "cost",
          "the client thought that it could pay. Commit the cost in the activation's window, and replicate the attribute that it reads.");
  static final Cause TAGS =
      new Cause.Named(
          "tags",
          "a tag blocked it on the server. One that was still on its way, such as a stun, is ordinary latency; if it happens often, see that the tag reaches the client.");
  static final Cause ALREADY_ACTIVE =
      new Cause.Named(
          "already-active",
          "the last activation was still running on the server. See that every path reaches EndAbility there, or replicate the end from the client."
              + " If it may restart while it runs, set Retrigger Instanced Ability.");
  static final Cause GAME_CODE =
      new Cause.Named(
          "game-code",
          "CanActivateAbility, an event filter or an input block answers differently on the server. Make it read replicated state alone.");
  static final Cause NOT_ALLOWED =
      new Cause.Named(
          "not-allowed",
          "the server has no such ability for this actor, or its net security policy forbids clients to start it.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "the server's log names the check that failed, with LogAbilitySystem at Verbose. A rejection without failure tags often means that the ability was already active there,"
              + " so see that every path reaches EndAbility on the server. If the server logs no rejection at all, see whether AbilitySystem.DenyClientActivations is set.");

  static final RuleInfo INFO =
      new RuleInfo(
          "activation-rejected",
          "The server refuses a predicted activation",
          Severity.WARNING,
          RuleInfo.Rank.INDEPENDENT,
          true,
          List.of(COOLDOWN, COST, TAGS, ALREADY_ACTIVE, GAME_CODE, NOT_ALLOWED, UNKNOWN));

  private static final String UNNAMED = "unknown ability";

  @Override
  public RuleInfo info() {
    return INFO;
  }

  /** Rejections print at the default verbosity, on both sides. */
  @Override
  public Coverage coverage(Sides sides) {
    StreamState stream = sides.client() != null ? sides.client() : sides.server();
    if (stream != null && stream.fromLog()) {
      return Coverage.FULL;
    }
    return sides.serverRecords(EventCategory.KEYS).isFull()
        ? Coverage.FULL
        : sides.client() == null
            ? sides.serverRecords(EventCategory.KEYS)
            : sides.clientRecords(EventCategory.KEYS);
  }

  @Override
  public Interest interest() {
    return Interest.of(
            Fact.AbilityRejected.class, Fact.AbilityActivated.class, Fact.AbilityEnded.class)
        .andActors();
  }

  @Override
  public MatchListener watch(RuleContext context) {
    Runs runs = new Runs();
    IdentityHashMap<KeyLedger, Run> blockedBy = new IdentityHashMap<>();
    return new MatchListener() {
      @Override
      public void onStep(Step step) {
        runs.onStep(step);
        if (step.onClient() || !(step.fact() instanceof Fact.AbilityRejected rejected)) {
          return;
        }
        Run running = runs.blocking(step);
        if (step.event().key() == Event.UNKNOWN) {
          String ability = Objects.requireNonNullElse(rejected.ability(), UNNAMED);
          Cause cause = causeOf(rejected.check(), rejected.reason(), running);
          link(context.report(cause, ability, step), cause, running)
              .evidence(step, message(ability, cause, rejected.reason()))
              .submit(message(ability, cause, rejected.reason()));
        } else if (running != null && step.key() != null) {
          blockedBy.put(step.key(), running);
        }
      }

      @Override
      public void onKeySettled(KeyLedger key) {
        runs.onKeySettled(key);
        Run running = blockedBy.remove(key);
        Step verdict = rejection(key);
        if (verdict != null
            && key.steps().contains(verdict)
            && (key.rounds() == 1 || key.heardVerdict() == null || key.serverVerdict() == null)) {
          report(key, verdict, running, context);
        }
      }
    };
  }

  /** A writer that cannot hear verdicts still sees the key's own reject delegates run. */
  private static @Nullable Step rejection(KeyLedger key) {
    if (key.verdict() == KeyLedger.Verdict.REJECTED) {
      return key.serverVerdict() != null ? key.serverVerdict() : key.heardVerdict();
    }
    KeyLedger parent = key.parent();
    boolean own =
        key.verdict() == KeyLedger.Verdict.NONE
            && key.activated() != null
            && (parent == null || parent.rolledBackBy() == null);
    return own ? key.rolledBackBy() : null;
  }

  private static void report(
      KeyLedger key, Step verdict, @Nullable Run running, RuleContext context) {
    String ability = Objects.requireNonNullElse(key.ability(), UNNAMED);
    Cause cause = causeOf(key.check(), key.reason(), running);
    Draft draft =
        context
            .report(cause, ability, key.activated() != null ? key.activated() : verdict)
            .on(key)
            .evidence(key.activated(), "the client started it under key " + key.number())
            .evidence(
                verdict.onClient() ? verdict : key.heardVerdict(),
                "the client heard that key " + key.number() + " was rejected, and rolled it back");
    if (!verdict.onClient()) {
      Verdicts.prove(draft, key);
    }
    link(draft, cause, running).submit(message(ability, cause, key.reason()));
  }

  /** Cites the earlier run that was in the way. */
  private static Draft link(Draft draft, Cause cause, @Nullable Run running) {
    if (running == null || !cause.equals(ALREADY_ACTIVE)) {
      return draft;
    }
    KeyLedger key = running.start.key();
    return draft
        .evidence(
            running.start,
            running.ability
                + " started on the server"
                + (key == null ? "" : " under key " + key.number())
                + (running.end == null ? ", and did not end there" : ""))
        .evidence(running.twin == null ? null : running.twin.end, "that run ended on the client")
        .evidence(running.end, "that run ended on the server, too late");
  }

  private static String message(String ability, Cause cause, @Nullable String reason) {
    String why =
        cause.equals(COOLDOWN) || cause.equals(COST)
            ? " for its " + cause.name()
            : cause.equals(ALREADY_ACTIVE) ? " because it was still active" : "";
    return "The server rejected "
        + ability
        + why
        + (reason == null || reason.isEmpty() ? "" : " (" + reason + ")");
  }

  /** The engine adds no failure tag when it refuses an ability for being active. */
  private static Cause causeOf(
      @Nullable String check, @Nullable String reason, @Nullable Run running) {
    Cause stated = causeOf(check, reason);
    return stated.equals(UNKNOWN) && running != null ? ALREADY_ACTIVE : stated;
  }

  /**
   * Failure tags are the project's own, so without the check's line their names are all there is to
   * go by.
   */
  private static Cause causeOf(@Nullable String check, @Nullable String reason) {
    String tags = reason == null ? "" : reason.toLowerCase(Locale.ROOT);
    return switch (check != null
        ? check
        : tags.contains("cooldown")
            ? "cooldown"
            : tags.contains("cost") ? "cost" : tags.isEmpty() ? "" : "tags") {
      case "cooldown" -> COOLDOWN;
      case "cost" -> COST;
      case "tags" -> TAGS;
      case "already active" -> ALREADY_ACTIVE;
      case "game code", "blocked input" -> GAME_CODE;
      case "invalid spec", "security policy" -> NOT_ALLOWED;
      default -> UNKNOWN;
    };
  }
}
