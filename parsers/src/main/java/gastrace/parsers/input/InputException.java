package gastrace.parsers.input;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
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

  /** A failed read, in plain words: many an IOException's message is only the file's name. */
  public static InputException unreadable(String path, IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return new InputException(path, "no such file or folder", cause);
    } else if (cause instanceof AccessDeniedException) {
      return new InputException(path, "permission denied", cause);
    }
    String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return new InputException(
        path,
        "cannot be read: " + (reason == null ? cause.getClass().getSimpleName() : reason),
        cause);
  }
}
