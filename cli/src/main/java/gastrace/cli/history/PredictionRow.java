package gastrace.cli.history;

import gastrace.parsers.model.effect.EffectOutcome;

/**
 * A predicted effect and the server's answer. Events are indexes, and may be {@link Events#NONE}.
 */
public record PredictionRow(Key key, int prediction, EffectOutcome.Answer answer, int onServer) {
  public static final Kept<PredictionRow> KEPT =
      Kept.from(
          EffectOutcome.ALL,
          (outcome, match) ->
              new PredictionRow(
                  match.key(outcome.key()),
                  match.event(outcome.prediction()),
                  outcome.answer(),
                  match.event(outcome.onServer())));
}
