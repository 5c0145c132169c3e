package gastrace.parsers.model.cue;

import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A multicast past the engine's limit for a net update, which some clients never played.
 *
 * @param passed the multicasts that used up the limit
 * @param total how many the server sent on that actor
 * @param oneAction whether one action alone went past the limit
 */
public record ThrottledCue(
    Step at,
    String cue,
    List<Multicast> passed,
    int total,
    List<StreamState> victims,
    boolean oneAction)
    implements Observation {
  public static final Topic<ThrottledCue> ALL =
      Topic.from(ThrottleTracker.class, ThrottleTracker::new);

  /** The engine has one function for an effect's cues and another for the rest, and limits each. */
  public record Multicast(Step step, List<String> cues) {
    boolean isOfEffect() {
      return step.fact() instanceof Fact.EffectApplied;
    }
  }

  /**
   * The server's own warning that it dropped a cue.
   *
   * @param bunched whether a lost packet or a stall made several actions meet in one update
   */
  public record Warning(Step step, String cue, String text, boolean bunched) {
    public static final Topic<Warning> ALL =
        Topic.from(ThrottleTracker.class, ThrottleTracker::new);
  }

  /** A client counts as a victim only if its plays were all in view. */
  @Override
  public Completeness basis() {
    return Completeness.COMPLETE;
  }

  @Override
  public @Nullable StreamState client() {
    return victims.size() == 1 || at.key() != null ? victims.get(0) : null;
  }
}
