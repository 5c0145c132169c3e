package gastrace.parsers.align;

import gastrace.parsers.input.InputException;
import gastrace.parsers.load.Lane;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which of an input's matches the user asked for. */
public sealed interface MatchChoice {
  /** The user takes the input for one match. */
  record Unstated() implements MatchChoice {}

  record All() implements MatchChoice {}

  record Latest() implements MatchChoice {}

  record Numbered(int number) implements MatchChoice {}

  /** What one analysis is to cover. Call it within {@code Trace.read}. */
  default Scope scope(List<Lane> lanes) {
    MatchList list = new MatchList(lanes);
    PlannedMatch picked = pick(list);
    if (picked == null) {
      return this instanceof All ? list.together().withoutMismatches() : list.together();
    }
    int count = list.matches().size();
    return count == 1
        ? list.alone(picked)
        : list.alone(picked)
            .noting(
                "this is match "
                    + picked.number()
                    + " of "
                    + count
                    + "; gastrace matches lists them all");
  }

  /** Null unless one match was asked for. The caller must read that one to its end. */
  default @Nullable PlannedMatch pick(MatchList list) {
    List<PlannedMatch> matches = list.matches();
    PlannedMatch picked = null;
    if (this instanceof Unstated || this instanceof All) {
      return null;
    } else if (this instanceof Latest && !matches.isEmpty()) {
      picked = list.latest();
    } else if (this instanceof Numbered wanted && wanted.number() <= matches.size()) {
      picked = matches.get(wanted.number() - 1);
    }
    list.readAllBut(picked == null ? List.of() : picked.lanes());
    if (picked == null && this instanceof Numbered wanted) {

      throw new InputException(
          "--match " + wanted.number(),
          "the input holds "
              + (matches.size() == 1 ? "1 match" : matches.size() + " matches")
              + ". List them with gastrace matches");
    }
    return picked;
  }
}
