package gastrace.rules.engine;

import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.KeyId;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One occurrence of a bug.
 *
 * @param match its number among the matches of the input
 * @param time on the match's timeline; NaN if the input has no times
 * @param clock the same on the match's wall clock, in seconds since 1970, or NaN
 * @param client a stream name
 * @param ability the ability that the key works for
 * @param evidence in match order, and never empty
 * @param context what else the logs say near its time, in match order
 * @param mentions the names in the evidence
 * @param about the assets and tags concerned, where the subject is only a kind of fault
 */
public record Finding(
    String rule,
    Severity severity,
    Confidence confidence,
    String cause,
    String subject,
    int match,
    int session,
    double time,
    double clock,
    @Nullable String client,
    @Nullable KeyId keyId,
    @Nullable String actor,
    @Nullable String ability,
    String message,
    String fix,
    List<Evidence> evidence,
    List<Evidence> context,
    Set<Mention> mentions,
    List<Mention> about,
    Impact impact) {
  /** The number of its key. */
  public @Nullable Integer key() {
    return keyId == null ? null : keyId.number();
  }

  /** What the occurrences of one root cause share. */
  public List<String> identity() {
    return List.of(rule, subject, cause);
  }

  public Finding withSeverity(Severity other) {
    return with(other, confidence);
  }

  /** For an error that rests on damaged input. */
  Finding suspected() {
    return with(Severity.WARNING, Confidence.SUSPECTED);
  }

  private Finding with(Severity other, Confidence sureness) {
    return new Finding(
        rule, other, sureness, cause, subject, match, session, time, clock, client, keyId, actor,
        ability, message, fix, evidence, context, mentions, about, impact);
  }
}
