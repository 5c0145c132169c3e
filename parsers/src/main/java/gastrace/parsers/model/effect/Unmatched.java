package gastrace.parsers.model.effect;

import gastrace.parsers.event.Modifier;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a client did under an accepted key, and the server did not repeat. */
public final class Unmatched {
  public static final Topic<Effect> EFFECTS = topic();
  public static final Topic<Commit> COMMITS = topic();
  public static final Topic<Magnitude> MAGNITUDES = topic();

  private Unmatched() {}

  private static <R> Topic<R> topic() {
    return Topic.from(UnmatchedTracker.class, UnmatchedTracker::new);
  }

  /** Whom the client applied an effect to. */
  public enum Target {
    OWN_ACTOR,
    OTHER_ACTOR,
    UNNAMED
  }

  /**
   * An effect that the client applied more often than the server tried it.
   *
   * @param answer the server's verdict on the key, or else its ack
   * @param elsewhere the server's application of it to a target that the client did not choose
   */
  public record Effect(
      String name,
      Step at,
      KeyLedger key,
      Target target,
      int predictions,
      int triesOnServer,
      Step answer,
      @Nullable Step elsewhere,
      Completeness basis)
      implements Observation {}

  /** A commit, and the predicted effects that the server left out with it. */
  public record Commit(
      String ability, Step at, Step answer, List<Effect> unpaid, Completeness basis)
      implements Observation {}

  /** One modifier of an effect that both sides applied. */
  public record Magnitude(
      String effect, Step prediction, Modifier predicted, Step onServer, Modifier actual) {}
}
