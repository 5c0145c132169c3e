package gastrace.parsers.load;

import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.Side;
import gastrace.parsers.input.NamePattern;
import gastrace.parsers.input.Source;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about the inputs.
 *
 * @param sides by command-line argument
 * @param context the log categories whose lines are to be shown beside the analysis
 */
public record Overrides(
    Map<String, Side> sides, @Nullable EngineVersion engine, List<NamePattern> context) {
  public static final Overrides NONE = new Overrides(Map.of(), null);

  public Overrides(Map<String, Side> sides, @Nullable EngineVersion engine) {
    this(sides, engine, List.of());
  }

  /** How to read the source that has this number among a run's. */
  public DecodeOptions options(Source source, int number) {
    return new DecodeOptions(
        source.path(),
        source.name(),
        "log-" + number,
        1,
        sides.get(source.argument()),
        engine,
        DecodeOptions.FileContext.UNSORTED);
  }
}
