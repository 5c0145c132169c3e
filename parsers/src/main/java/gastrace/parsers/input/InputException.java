package gastrace.parsers.input;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** An input that cannot be analysed. The message names the file and the cause, for the user. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InputException(String path, String problem) {
    super(path + ": " + problem);
  }

  public InputException(String path, long line, String problem) {
    super(path + ":" + line + ": " + problem);
  }

  public InputException(String path, String problem, Throwable cause) {
    super(path + ": " + problem, cause);
  }

  public static InputException unreadable(String path, IOException cause) {
    boolean plain = cause instanceof NoSuchFileException || cause instanceof AccessDeniedException;
    return new InputException(path, (plain ? "" : "cannot be read: ") + reason(cause), cause);
  }

  /** Why a read or a write failed, in plain words: many a message is only the file's name. */
  public static String reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (cause instanceof AccessDeniedException) {
      return "permission denied";
    } else if (cause instanceof FileAlreadyExistsException) {
      return cause.getMessage() + " is not a folder";
    }
    String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return reason == null ? "the system gave no reason" : reason;
  }
}
