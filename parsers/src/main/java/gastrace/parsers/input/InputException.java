package gastrace.parsers.input;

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
}
