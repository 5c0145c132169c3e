package gastrace.rules.engine;

import gastrace.parsers.event.Mention;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rule is called and how it ranks.
 *
 * @param severity of a confirmed finding
 * @param subject what its subjects are names of; null if that varies
 * @param causes every cause that it can name, {@code unknown} among them
 */
public record RuleInfo(
    String name,
    String summary,
    Severity severity,
    Rank rank,
    boolean onByDefault,
    Mention.@Nullable Kind subject,
    List<Cause> causes) {

  /** Starts the name of each rule from the config file. */
  public static final String PROJECT_PREFIX = "project:";

  /** A rule that is on by default, with the constants of its enum of causes. */
  public RuleInfo(
      String name,
      String summary,
      Severity severity,
      Rank rank,
      Mention.@Nullable Kind subject,
      Cause[] causes) {
    this(name, summary, severity, rank, true, subject, List.of(causes));
  }

  /** The same rule, run only when it is selected. */
  public RuleInfo offByDefault() {
    return new RuleInfo(name, summary, severity, rank, false, subject, causes);
  }

  /** One root cause gives one finding: on a key, an earlier rank's finding hides a later one's. */
  public enum Rank {
    ORPHAN,
    CAN_APPLY,
    PHANTOM,
    CUE,
    /** Hidden by any core finding on the key's tree. */
    FURTHER,
    /** The engine's own report, hidden by any finding on its key. */
    ENGINE,
    /** Neither hides nor is hidden. */
    INDEPENDENT,
    /** A project's own, which is independent too and needs no prediction. */
    PROJECT
  }

  public boolean isCore() {
    return rank.compareTo(Rank.FURTHER) < 0;
  }

  /** False if it can be checked on an input that shows no prediction key. */
  public boolean needsPrediction() {
    return rank != Rank.ENGINE && rank != Rank.PROJECT;
  }
}
