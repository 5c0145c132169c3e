package gastrace.parsers.capture;

/** One capture line breaks the format. The rest of the file is still read. */
final class MalformedEvent extends RuntimeException {
  private static final long serialVersionUID = 1L;

  MalformedEvent(String cause) {
    super(cause, null, false, false);
  }

  static MalformedEvent wrongType(Field field, String wanted) {
    return new MalformedEvent(field.quoted() + " must be " + wanted);
  }

  String problem() {
    return String.valueOf(getMessage());
  }
}
