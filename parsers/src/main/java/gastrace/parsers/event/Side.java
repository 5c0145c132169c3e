package gastrace.parsers.event;

/** An end of the connection. */
public enum Side {
  CLIENT,
  SERVER;

  public String label() {
    return this == CLIENT ? "client" : "server";
  }

  public Side other() {
    return this == CLIENT ? SERVER : CLIENT;
  }
}
