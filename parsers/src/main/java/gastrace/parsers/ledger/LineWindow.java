package gastrace.parsers.ledger;

import gastrace.parsers.event.GameLine;
import gastrace.parsers.load.GameLines;
import java.util.ArrayDeque;
import java.util.Deque;

/** The latest lines of one log's chosen categories. */
public final class LineWindow {
  private static final int LONGEST_TEXT = 300;

  final Deque<GameLine> kept = new ArrayDeque<>();
  double forgottenUntil = Double.NEGATIVE_INFINITY;

  public void add(GameLine line) {
    kept.add(shortened(line));
    if (kept.size() > NearbyLines.KEPT) {
      forgottenUntil = kept.removeFirst().t();
    }
  }

  void readPast(double t, GameLines rest) {
    while (kept.isEmpty() || !(kept.getLast().t() > t)) {
      GameLine line = rest.next();
      if (line == null) {
        return;
      }
      add(line);
    }
  }

  private static GameLine shortened(GameLine line) {
    String text = line.text();
    return text.codePointCount(0, text.length()) <= LONGEST_TEXT
        ? line
        : new GameLine(
            line.line(),
            line.t(),
            line.stamp(),
            line.category(),
            text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + "...");
  }
}
