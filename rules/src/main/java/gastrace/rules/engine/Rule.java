package gastrace.rules.engine;

import gastrace.parsers.model.Model;
import java.util.List;
import java.util.Map;

/** One kind of bug. An instance serves one analysis, and may add things up over its matches. */
public interface Rule {
  RuleInfo info();

  /** Asked after a match, once for each client, or once for a server that has none. */
  Coverage coverage(Sides sides);

  /** What limits it apart from any one stream. Asked after the last match. */
  default Coverage coverageOfInput() {
    return Coverage.FULL;
  }

  /** Sentences about the run that are not findings. Asked after the last match. */
  default List<String> notices() {
    return List.of();
  }

  /** Subscribes to the records that it judges in one match. */
  void subscribe(Model model, Reporter out);

  /**
   * A sentence about a subject as a whole, such as a rate, by subject. Asked after the last match.
   */
  default Map<String, String> remarks() {
    return Map.of();
  }
}
