package gastrace.parsers.unreal;

import gastrace.parsers.event.KeyCounter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out which prediction window each line of a client's frame was printed in. */
final class ClientWindows {
  private static final int REMEMBERED_KEYS = 4096;

  /** A key made in this frame. */
  static final class Window {
    final LogMessage first;
    int start;
    int parent;
    @Nullable LogMessage activation;
    int end;

    Window(LogMessage first, int start) {
      this.first = first;
      this.start = start;
    }
  }

  /** By key, how many windows had opened when its own did, from 1. */
  private final int[] openedAs = new int[KeyCounter.MAX_KEY + 1];

  private int openings;
  private final Map<Integer, Window> opened = new LinkedHashMap<>();
  private int[] keys = new int[64];

  /** Gives the windows that opened, outermost first. */
  List<Window> scan(List<LogMessage> frame) {
    opened.clear();
    keys = keys.length < frame.size() ? new int[2 * frame.size()] : keys;
    int current = 0;
    int unclaimed = 0;
    for (int i = 0; i < frame.size(); i++) {
      LogMessage message = frame.get(i);
      if (message.kind.isReceipt()) {
        current = 0;
        unclaimed = i + 1;
      }
      Window window = message.hasClientKey() ? windowShownBy(message, i) : null;
      boolean closed = window != null && window.activation != null;
      keys[i] = current = window != null && !closed ? message.key : current;
      if (window != null && message.kind == MessageKind.ACTIVATED) {
        close(window, frame, i, unclaimed);
        current = opened.containsKey(message.base) ? message.base : 0;
        unclaimed = current == 0 ? i + 1 : unclaimed;
      } else if (message.kind == MessageKind.WARNING && message.key == current) {
        current = 0;
      }
    }
    return opened.isEmpty() ? List.of() : ordered();
  }

  /** The key of the window that a line of the last frame was in, or 0. */
  int keyAt(int index) {
    return keys[index];
  }

  private @Nullable Window windowShownBy(LogMessage message, int at) {
    boolean certainlyNew =
        switch (message.kind) {
          case SENT, TRY_CALLED, ACTIVATED -> true;
          default -> false;
        };
    boolean mayBeNew =
        (message.kind == MessageKind.ADDED && message.number < 0)
            || message.kind == MessageKind.TARGET_DATA_SENT;
    if (!certainlyNew && !mayBeNew) {
      return null;
    }
    Window window = opened.get(message.key);
    boolean known = openedAs[message.key] > Math.max(0, openings - REMEMBERED_KEYS);
    if (window == null && (!known || certainlyNew)) {
      window = new Window(message, at);
      opened.put(message.key, window);
      openedAs[message.key] = ++openings;
    }
    return window;
  }

  /** The activation prints after its work. If nothing marked its start, the work reaches back. */
  private void close(Window window, List<LogMessage> frame, int at, int unclaimed) {
    LogMessage activation = frame.get(at);
    window.activation = activation;
    window.end = at;
    if (window.first.kind != MessageKind.SENT && window.first.kind != MessageKind.TRY_CALLED) {
      for (int i = window.start - 1;
          i >= unclaimed && (keys[i] == 0 || isNested(keys[i], activation));
          i--) {
        keys[i] = keys[i] == 0 && !startsCue(frame.get(i)) ? activation.key : keys[i];
        window.start = i;
      }
    }
  }

  /** What has just come from the server starts its cues before the frame's input is read. */
  private static boolean startsCue(LogMessage message) {
    return message.cueEvent != null && message.cueEvent.starts();
  }

  private boolean isNested(int key, LogMessage activation) {
    Window inner = opened.get(key);
    return inner != null && inner.first.base > 0 && KeyCounter.distance(activation.key, key) > 0;
  }

  /**
   * Base names only the root. An activation that was made earlier and printed later lies between.
   */
  private List<Window> ordered() {
    List<Window> windows = new ArrayList<>(opened.values());
    for (Window inner : windows) {
      int nearest = Integer.MAX_VALUE;
      for (Window outer : windows) {
        int apart = KeyCounter.distance(outer.first.key, inner.first.key);
        boolean related =
            inner.first.base > 0
                && (outer.first.key == inner.first.base || outer.first.base == inner.first.base);
        if (related
            && apart > 0
            && apart < nearest
            && outer.end > Math.max(inner.start, inner.end)) {
          nearest = apart;
          inner.parent = outer.first.key;
        }
      }
    }
    int origin = windows.get(0).first.key;
    windows.sort(Comparator.comparingInt(window -> KeyCounter.distance(origin, window.first.key)));
    for (int i = windows.size() - 2; i >= 0; i--) {
      windows.get(i).start = Math.min(windows.get(i).start, windows.get(i + 1).start);
    }
    return windows;
  }
}
