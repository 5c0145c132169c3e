package gastrace.rules.checks;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.WarningKind;
import gastrace.parsers.ledger.AckAccidents;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;

/** A fault of the ability system that the engine itself has logged, in plain words. */
public final class EngineWarning extends BuiltInRule {
  enum Why implements Cause {
    LOGGED(SEARCH),
    UNKNOWN(SEARCH);

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  private static final String SUMMARY = "The engine itself logs an ability-system warning or error";
  private static final String SEARCH =
      "search the source of the engine and of your game for the message.";

  public EngineWarning() {
    super(
        new RuleInfo(
            "engine-warning", SUMMARY, Severity.WARNING, RuleInfo.Rank.ENGINE, null, Why.values()),
        "%s: " + SUMMARY);
  }

  @Override
  public Coverage coverage(Sides sides) {
    for (StreamState stream : new StreamState[] {sides.client(), sides.server()}) {
      if (stream != null
          && !stream.shows(Capability.WARNINGS)
          && !stream.records(EventCategory.WARNINGS)) {
        return Coverage.partial(Capability.WARNINGS.whyNot());
      }
    }
    return Coverage.FULL;
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(Fact.EngineWarning.class, (step, warning) -> report(step, warning, out));
  }

  private static void report(Step step, Fact.EngineWarning warning, Reporter out) {
    WarningKind kind = warning.kind();
    // A key rejected before its window opened is never acknowledged, and the engine's sweep then
    // complains of it.
    if (kind == WarningKind.STALE_KEY && step.key() != null && step.key().isRefused()) {
      return;
    }

    out.finding(kind == null ? Why.UNKNOWN : Why.LOGGED, warning.name(), step)
        .leaveTo("missing-cue", warning.throttledCue() != null && !step.onClient())
        .noteIf(kind == WarningKind.STALE_KEY && AckAccidents.leftStale(step))
        .about(warning.about())
        .evidence(step, warning.text().isEmpty() ? warning.name() : warning.text())
        .fix(kind == null ? SEARCH : kind.fix())
        .submit(kind == null ? "The engine reported: " + warning.name() : kind.meaning());
  }
}
