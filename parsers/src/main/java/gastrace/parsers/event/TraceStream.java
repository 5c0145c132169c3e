package gastrace.parsers.event;

/** One process's view of a match, or one side of an editor log. Compared by identity. */
public final class TraceStream {
  private String name;
  private final String path;
  private final Side side;

  public TraceStream(String name, String path, Side side) {
    this.name = name;
    this.path = path;
    this.side = side;
  }

  public String name() {
    return name;
  }

  /** Settles a clash between two inputs' names, before the stream is analysed. */
  public void rename(String unique) {
    name = unique;
  }

  public String path() {
    return path;
  }

  public Side side() {
    return side;
  }

  public boolean isClient() {
    return side == Side.CLIENT;
  }

  @Override
  public String toString() {
    return name;
  }
}
