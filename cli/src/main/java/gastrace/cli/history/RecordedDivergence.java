package gastrace.cli.history;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.Aggregator;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.state.FinalValuePrediction;
import gastrace.parsers.model.state.ModifierMismatch;
import gastrace.parsers.model.state.StandoffDetector.Apart;
import gastrace.parsers.model.state.TagMismatch;
import gastrace.parsers.model.state.ValueMismatch;
import org.jspecify.annotations.Nullable;

/**
 * A difference that the model has published, which is what the rules judge.
 *
 * @param name the attribute or tag
 * @param values with the last event that set either
 * @param mod the modifier that one side lacks, and {@code effect} its effect's name
 */
public record RecordedDivergence(
    Actor actor, String name, Apart values, Aggregator.@Nullable Mod mod, @Nullable String effect) {
  public static final Kept<RecordedDivergence> VALUES =
      Kept.from(ValueMismatch.ALL, RecordedDivergence::of);
  public static final Kept<RecordedDivergence> FINAL_VALUES =
      Kept.from(FinalValuePrediction.ALL, RecordedDivergence::of);
  public static final Kept<RecordedDivergence> TAGS =
      Kept.from(TagMismatch.ALL, RecordedDivergence::of);
  public static final Kept<RecordedDivergence> MODIFIERS =
      Kept.from(ModifierMismatch.ALL, RecordedDivergence::of);

  private static @Nullable RecordedDivergence of(ValueMismatch value, MatchRecorder match) {
    int event = Math.max(match.event(value.clientStep()), match.event(value.serverStep()));
    return of(value, match, value.name(), new Apart(event, value.onClient(), value.onServer()));
  }

  private static @Nullable RecordedDivergence of(FinalValuePrediction value, MatchRecorder match) {
    int event = match.event(value.onServer().applied());
    return of(
        value,
        match,
        value.attribute(),
        new Apart(event, value.onClient().result(), value.onServer().result()));
  }

  private static @Nullable RecordedDivergence of(TagMismatch tag, MatchRecorder match) {
    int event = Math.max(match.event(tag.clientStep()), match.event(tag.serverStep()));
    return of(tag, match, tag.name(), new Apart(event, tag.onClient(), tag.onServer()));
  }

  private static @Nullable RecordedDivergence of(ModifierMismatch odd, MatchRecorder match) {
    Apart copies =
        new Apart(match.event(odd.lastChange()), odd.onClient() ? 1 : 0, odd.onClient() ? 0 : 1);
    RecordedDivergence plain = of(odd, match, odd.name(), copies);
    return plain == null
        ? null
        : new RecordedDivergence(plain.actor, plain.name, copies, odd.mod(), odd.effect());
  }

  private static @Nullable RecordedDivergence of(
      Observation record, MatchRecorder match, String name, Apart values) {
    Actor actor = match.stream(requireNonNull(record.client())).actor(record.at().actor().id());
    return record.basis() == Completeness.MISSING
        ? null
        : new RecordedDivergence(actor, name, values, null, null);
  }
}
