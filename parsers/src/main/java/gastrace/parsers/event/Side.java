package gastrace.parsers.event;

/** An end of the connection. */
public enum Side implements Labelled {
  CLIENT,
  SERVER;

  public Side other() {
    return this == CLIENT ? SERVER : CLIENT;
  }
}
