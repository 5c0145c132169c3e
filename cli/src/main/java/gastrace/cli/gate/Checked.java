package gastrace.cli.gate;

import org.jspecify.annotations.Nullable;

/**
 * One match of a batch.
 *
 * @param id the folder or archive, or its number among the matches of one input; empty in a run of
 *     one match
 * @param outcome null if the match could not be analysed
 * @param failure why not; otherwise empty
 */
public record Checked(Object id, @Nullable Outcome outcome, String failure) {
  public String name() {
    return isNumbered() ? "match " + id : id.toString();
  }

  /** Whether it is one of the matches of one input. */
  public boolean isNumbered() {
    return id instanceof Integer;
  }

  public int exitCode() {
    return outcome == null ? Gate.COULD_NOT_RUN : outcome.exitCode();
  }

  /** The verdict's label, or {@code unreadable}. */
  public String state() {
    return outcome == null ? "unreadable" : outcome.verdict().label();
  }

  /** The text, after the match's name if it has one. */
  public String named(String text) {
    String name = name();
    return name.isEmpty() || text.startsWith(name) ? text : name + ": " + text;
  }
}
