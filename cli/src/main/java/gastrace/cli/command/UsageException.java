package gastrace.cli.command;

import gastrace.cli.report.Spelling;
import java.util.Collection;

/** A wrong option or file of the user's. The message says what to change. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UsageException(String message) {
    super(message);
  }

  /** For a name that is not one of {@code known}; suggests the nearest. */
  public static UsageException unknown(String what, String name, Collection<String> known) {
    return new UsageException(
        Spelling.unknown(what, name, known, "Choose from: " + String.join(", ", known)));
  }
}
