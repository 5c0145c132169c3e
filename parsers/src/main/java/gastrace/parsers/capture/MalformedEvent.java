package gastrace.parsers.capture;

/** One capture line breaks the format. The rest of the file is still read. */
final class MalformedEvent extends RuntimeException {
  private static final long serialVersionUID = 1L;

  MalformedEvent(String cause) {
    super(cause, null, false, false);
  }

  String problem() {
    return String.valueOf(getMessage());
  }
}
