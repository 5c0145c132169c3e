package gastrace.rules.checks;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.WarningKind;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fault of the ability system that the engine itself has logged, in plain words. */
public final class EngineWarning implements Rule {
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN, "search the source of the engine and of your game for the message.");
  static final Cause LOGGED = new Cause.Named("logged", UNKNOWN.fix());

  static final RuleInfo INFO =
      new RuleInfo(
          "engine-warning",
          "The engine itself logs an ability-system warning or error",
          Severity.WARNING,
          RuleInfo.Rank.ENGINE,
          true,
          List.of(LOGGED, UNKNOWN));

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    return holdsWarnings(sides.client()) && holdsWarnings(sides.server())
        ? Coverage.FULL
        : Coverage.partial("a capture holds the engine's warnings only if its writer copies them");
  }

  private static boolean holdsWarnings(@Nullable StreamState stream) {
    return stream == null || stream.fromLog() || stream.records(EventCategory.WARNINGS);
  }

  @Override
  public Interest interest() {
    return Interest.of(Fact.EngineWarning.class);
  }

  @Override
  public MatchListener watch(RuleContext context) {
    return new MatchListener() {
      @Override
      public void onStep(Step step) {
        if (step.fact() instanceof Fact.EngineWarning warning
            && !isHarmless(step, warning)
            && !CueBursts.reports(context, step, warning)) {
          WarningKind kind = warning.kind();
          context
              .report(kind == null ? UNKNOWN : LOGGED, warning.name(), step)
              .about(warning.about())
              .evidence(step, warning.text().isEmpty() ? warning.name() : warning.text())
              .fix(kind == null ? UNKNOWN.fix() : kind.fix())
              .submit(kind == null ? "The engine reported: " + warning.name() : kind.meaning());
        }
      }
    };
  }

  /**
   * A key rejected before its window opened is never acknowledged, and the engine's sweep then
   * complains of it.
   */
  private static boolean isHarmless(Step step, Fact.EngineWarning warning) {
    return warning.kind() == WarningKind.STALE_KEY
        && step.key() != null
        && Verdicts.isRefused(step.key());
  }
}
