package gastrace.parsers.align;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.TraceStream;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes stream names unique within each play session. */
public final class StreamNames {
  private final Map<String, StreamFolders.Naming> folders;
  private final Set<TraceStream> named = new HashSet<>();
  private final Set<String> taken = new HashSet<>();
  private final Set<String> takenWithoutFolders = new HashSet<>();

  /** For inputs whose paths are not all known beforehand. */
  public StreamNames() {
    this(Map.of());
  }

  StreamNames(Map<String, StreamFolders.Naming> folders) {
    this.folders = folders;
  }

  /** Gives the event's stream its final name, if this is its first header. */
  public void claim(Event event) {
    TraceStream stream = event.stream();
    if (event.fact() instanceof Fact.Header declared && named.add(stream)) {
      int session = declared.header().session();
      String given = stream.name();
      String numbered = unique(given, session, takenWithoutFolders);
      StreamFolders.Naming naming = folders.get(stream.path());
      if (naming == null) {
        stream.rename(unique(given, session, taken), List.of(numbered));
        return;
      }
      // A log's name may go on with its side, as in MyGame:client. A capture may state its own.
      boolean afterFile =
          declared.header().fromLog()
              ? given.startsWith(naming.fileName())
              : given.equals(naming.fileName());
      String rest = afterFile ? given.substring(naming.fileName().length()) : "";
      stream.rename(
          unique(afterFile ? naming.name() + rest : given, session, taken),
          List.of(numbered, naming.folder() + rest));
    }
  }

  private static String unique(String wanted, int session, Set<String> taken) {
    String name = wanted;
    for (int copy = 2; !taken.add(session + " " + name); copy++) {
      name = wanted + "-" + copy;
    }
    return name;
  }
}
