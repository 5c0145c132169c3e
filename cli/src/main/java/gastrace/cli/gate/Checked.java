package gastrace.cli.gate;

import org.jspecify.annotations.Nullable;

/**
 * One match of a batch.
 *
 * @param name the folder or archive; empty in a run of one match
 * @param outcome null if the match could not be analysed
 * @param failure why not; otherwise empty
 */
public record Checked(String name, @Nullable Outcome outcome, String failure) {
  public int exitCode() {
    return outcome == null ? Gate.COULD_NOT_RUN : outcome.exitCode();
  }

  /** The verdict's label, or {@code unreadable}. */
  public String state() {
    return outcome == null ? "unreadable" : outcome.verdict().label();
  }

  /** The text, after the match's name if it has one. */
  public String named(String text) {
    return name.isEmpty() || text.startsWith(name) ? text : name + ": " + text;
  }
}
