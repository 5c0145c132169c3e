package gastrace.rules.engine;

import java.util.List;

/**
 * What a rule is called and how it ranks.
 *
 * @param severity of a confirmed finding
 * @param causes every cause that it can name, {@code unknown} among them
 */
public record RuleInfo(
    String name,
    String summary,
    Severity severity,
    Rank rank,
    boolean onByDefault,
    List<Cause> causes) {
  /** One root cause gives one finding: on a key, an earlier rank's finding hides a later one's. */
  public enum Rank {
    ORPHAN,
    CAN_APPLY,
    PHANTOM,
    CUE,
    /** Hidden by any core finding on the key's family. */
    FURTHER,
    /** The engine's own report, hidden by any finding on its key. */
    ENGINE,
    /** Neither hides nor is hidden. */
    INDEPENDENT;

    boolean isCore() {
      return compareTo(FURTHER) < 0;
    }
  }

  public boolean isCore() {
    return rank.isCore();
  }
}
