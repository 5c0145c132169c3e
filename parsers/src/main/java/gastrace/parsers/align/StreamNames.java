package gastrace.parsers.align;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.TraceStream;
import java.util.HashSet;
import java.util.Set;

/** Makes stream names unique within each play session. */
public final class StreamNames {
  private final Set<TraceStream> named = new HashSet<>();
  private final Set<String> taken = new HashSet<>();

  /** Renames the event's stream, if this is its first header and the name is taken. */
  public void claim(Event event) {
    TraceStream stream = event.stream();
    if (event.fact() instanceof Fact.Header header && named.add(stream)) {
      int session = header.traits().session();
      String name = stream.name();
      for (int copy = 2; !taken.add(session + " " + name); copy++) {
        name = stream.name() + "-" + copy;
      }
      stream.rename(name);
    }
  }
}
