package gastrace.parsers.capture;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which process each line of a capture file belongs to. */
public final class CaptureRoutes {
  private final Map<String, String> processOfStream = new HashMap<>();
  private final Map<String, Integer> sessionOfStream = new HashMap<>();
  private final Map<String, Integer> runOfStream = new HashMap<>();
  private final Map<String, Integer> copiesOfLog = new HashMap<>();
  private final Map<String, String> startOfStream = new HashMap<>();
  private final Set<String> ended = new HashSet<>();
  private final Set<String> endedProcesses = new HashSet<>();
  private final CaptureLineReader lines = new CaptureLineReader();
  private String headerStream = "";
  private @Nullable String latest;

  /** An opaque name for the line's process. An unreadable line stays with the line before it. */
  public @Nullable String route(byte[] bytes, int start, int end) {
    try {
      CaptureObject object = lines.read(bytes, start, end);
      return object.ev == null ? latest : route(object);
    } catch (IOException | MalformedEvent e) {
      return latest;
    }
  }

  String route(CaptureObject object) {
    String stream = streamOf(object);
    if (object.isHeader()) {
      if (object.session != null) {
        sessionOfStream.put(stream, object.session);
      }
      // A header may be repeated, but after the end or with another start it opens another run.
      String earlier = object.start == null ? null : startOfStream.put(stream, object.start);
      boolean again = ended.remove(stream) || (earlier != null && !earlier.equals(object.start));
      int run = runOfStream.merge(stream, again ? 1 : 0, Integer::sum);
      // The two sides that came from one log stay together, in their order.
      processOfStream.put(
          stream,
          object.process != null
              ? logProcess(object.process, stream, again)
              : sessionOfStream.getOrDefault(stream, 1)
                  + " "
                  + stream
                  + (run == 0 ? "" : "\n" + run));
    } else if ("end".equals(object.ev)) {
      ended.add(stream);
      endedProcesses.add(processOfStream.getOrDefault(stream, ""));
    }
    String process = processOfStream.computeIfAbsent(stream, name -> "1 " + name);
    latest = process;
    return process;
  }

  /**
   * The line's stream: its own, else the latest header's, else its side; empty if none is known.
   */
  String streamOf(CaptureObject object) {
    String stream = object.stream;
    if (stream == null) {
      stream =
          object.side != null && (object.isHeader() || headerStream.isEmpty())
              ? "/" + object.side
              : headerStream;
    }
    if (object.isHeader()) {
      headerStream = stream;
    }
    return stream;
  }

  /** Logs that were converted one by one all have the same process name. */
  private String logProcess(String name, String stream, boolean restarted) {
    int copy = copiesOfLog.getOrDefault(name, 0);
    String process = "log " + name + " " + copy;
    // The second side of an editor log may restate its header between the two sides' ends.
    boolean continues = process.equals(processOfStream.get(stream)) && !restarted;
    if (endedProcesses.contains(process) && !continues) {
      copiesOfLog.put(name, ++copy);
    }
    return "log " + name + " " + copy;
  }
}
