package gastrace.cli.repl;

/** Carries Ctrl-C from the signal's thread to the command that is running. */
final class Cancellation {
  /** Unwinds a command that the user has stopped. */
  static final class Cancelled extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private volatile boolean requested;

  void request() {
    requested = true;
  }

  void check() {
    if (requested) {
      throw new Cancelled();
    }
  }
}
