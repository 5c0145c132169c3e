package gastrace.parsers.event;

import java.util.List;

/** One process's view of a match, or one side of an editor log. Compared by identity. */
public final class TraceStream {
  private final String givenName;
  private String name;
  private List<String> aliases = List.of();
  private final String path;
  private final Side side;

  public TraceStream(String name, String path, Side side) {
    this.givenName = name;
    this.name = name;
    this.path = path;
    this.side = side;
  }

  public String name() {
    return name;
  }

  /** Settles a clash between two inputs' names, before the stream is analysed. */
  public void rename(String unique, List<String> others) {
    name = unique;
    aliases = others;
  }

  /** Its name before any clash was settled, by which a capture's server may know it. */
  public String givenName() {
    return givenName;
  }

  /** The other names by which a user may ask for it. */
  public List<String> aliases() {
    return aliases;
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
