package gastrace.rules.checks;

import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Family;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Participant;
import gastrace.parsers.ledger.Step;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.RulePages;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A fault of the ability system that the engine itself has logged, in plain words. */
public final class EngineWarning implements Rule {
  static final Cause UNKNOWN =
      new Cause.Named(Cause.UNKNOWN, "search the engine's source for the message.");
  static final Cause LOGGED = new Cause.Named("logged", UNKNOWN.fix());

  static final RuleInfo INFO =
      new RuleInfo(
          "engine-warning",
          "The engine itself logs a known ability-system fault",
          Severity.WARNING,
          RuleInfo.Rank.ENGINE,
          true,
          List.of(LOGGED, UNKNOWN));

  private record Explanation(String meaning, String fix) {}

  private final Map<String, Explanation> explanations = new HashMap<>();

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

  private static boolean holdsWarnings(@Nullable Participant side) {
    return side == null || side.fromLog() || side.records(Family.WARNINGS);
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
          Explanation known = explanation(warning.name());
          Draft draft =
              context
                  .report(known == null ? UNKNOWN : LOGGED, warning.name(), step)
                  .evidence(step, warning.text().isEmpty() ? warning.name() : warning.text());
          (known == null ? draft : draft.fix(known.fix()))
              .submit(known == null ? "The engine reported " + warning.name() : known.meaning());
        }
      }
    };
  }

  /**
   * A key rejected before its window opened is never acknowledged, and the engine's sweep then
   * complains of it.
   */
  private static boolean isHarmless(Step step, Fact.EngineWarning warning) {
    boolean stale = warning.name().equals("stale-key") || warning.text().startsWith("UnAck'd");
    return stale && step.key() != null && Verdicts.isRefused(step.key());
  }

  /** The rule's page has the one table of explanations, in rows of name, meaning and fix. */
  private @Nullable Explanation explanation(String name) {
    if (explanations.isEmpty()) {
      for (String row : RulePages.of(INFO).split("\n", -1)) {
        String[] cells = row.replace("`", "").split("\\|", -1);
        if (cells.length == 5) {
          String fix = cells[3].strip();
          explanations.put(
              cells[1].strip(),
              new Explanation(
                  cells[2].strip(),
                  fix.substring(0, 1).toLowerCase(Locale.ROOT) + fix.substring(1) + "."));
        }
      }
    }
    return explanations.get(name);
  }
}
