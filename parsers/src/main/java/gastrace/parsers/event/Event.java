package gastrace.parsers.event;

import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One thing that one stream reported.
 *
 * @param t seconds on the stream's own clock, or NaN
 * @param frame equal for the events of one frame of the stream
 * @param key the prediction key: 0 for none, {@link #UNKNOWN} if the writer could not see it
 * @param client on a server, the player whose key this is; in a log, the name of the owning actor
 * @param spec the ability spec handle, or {@link #UNKNOWN}
 * @param inferred the names of the fields that were deduced, not observed
 * @param order its place in the stream as written, which tells apart the events of a one-line array
 * @param stamp the date and time on its log line, in seconds since 1970, where {@code t} is that of
 *     its frame; otherwise NaN
 */
public record Event(
    TraceStream stream,
    long line,
    double t,
    long frame,
    @Nullable String actor,
    @Nullable String source,
    int key,
    boolean serverKey,
    @Nullable String client,
    int spec,
    Set<String> inferred,
    Fact fact,
    long order,
    double stamp) {
  public static final int UNKNOWN = -1;

  /** An event about the stream itself, with no actor or key. */
  public static Event of(TraceStream stream, long line, double t, long frame, Fact fact) {
    return new Event(
        stream,
        line,
        t,
        frame,
        null,
        null,
        UNKNOWN,
        false,
        null,
        UNKNOWN,
        Set.of(),
        fact,
        line,
        Double.NaN);
  }

  /** The same thing, reported by another capture line. */
  public Event again(TraceStream by, long atLine, double atTime, long inFrame, long inOrder) {
    return new Event(
        by, atLine, atTime, inFrame, actor, source, key, serverKey, client, spec, inferred, fact,
        inOrder, stamp);
  }

  public boolean hasClientKey() {
    return key > 0 && !serverKey;
  }

  /** Whether it refuses a request under key 0, as a client makes for a server-started ability. */
  public boolean refusesUnpredicted() {
    return key == 0 && fact instanceof Fact.AbilityRejected;
  }

  /** Whether a client gives an effect up without asking whether it can apply. */
  public boolean skipsEffect() {
    return fact instanceof Fact.EffectBlocked blocked
        && stream.isClient()
        && blocked.kind().isSkip();
  }

  /** The engine tests the key before anything else, so an observed lack of one is the reason. */
  public boolean blocksEffectForLackOfKey() {
    if (!(fact instanceof Fact.EffectBlocked blocked) || hasClientKey() || serverKey) {
      return false;
    }
    return blocked.reason() == null
        ? key == 0 && !inferred.contains("key")
        : blocked.kind() == BlockReason.NO_KEY;
  }

  /** A copy that holds a deduced key, and the fact that follows from it. */
  public Event deduced(int deducedKey, Fact deducedFact, Set<String> fields) {
    Set<String> all = fields;
    if (!inferred.isEmpty()) {
      all = new TreeSet<>(inferred);
      all.addAll(fields);
    }
    return new Event(
        stream,
        line,
        t,
        frame,
        actor,
        source,
        deducedKey,
        serverKey,
        client,
        spec,
        all,
        deducedFact,
        order,
        stamp);
  }
}
