package gastrace.parsers.model.cue;

import gastrace.parsers.event.Eldest;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The cues of one actor in one stream. */
final class ActorCues {
  private static final int MAX_CUES = 1024;

  private final Map<String, CueState> byTag = new LinkedHashMap<>();
  double declaredAt = Double.NEGATIVE_INFINITY;

  /** When a client last played a cue on it, or the server last triggered one. */
  double usedAt = Double.NEGATIVE_INFINITY;

  @Nullable CueState find(String cue) {
    return byTag.get(cue);
  }

  CueState of(String cue) {
    CueState state = byTag.get(cue);
    if (state == null) {
      state = new CueState();
      byTag.put(cue, state);
      Eldest.trim(byTag, MAX_CUES);
    }
    return state;
  }
}
