package gastrace.parsers.model.cue;

import gastrace.parsers.event.NameMap;

/** The cues of one actor in one stream. */
final class ActorCues extends NameMap<CueState> {
  private static final int MAX_CUES = 1024;

  double declaredAt = Double.NEGATIVE_INFINITY;

  /** When a client last played a cue on it, or the server last triggered one. */
  double usedAt = Double.NEGATIVE_INFINITY;

  CueState of(String cue) {
    CueState state = get(cue);
    if (state == null) {
      if (names().size() == MAX_CUES) {
        clear();
      }
      state = new CueState();
      put(cue, state);
    }
    return state;
  }
}
