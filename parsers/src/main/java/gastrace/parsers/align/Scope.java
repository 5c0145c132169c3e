package gastrace.parsers.align;

import gastrace.parsers.load.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What one analysis covers: one match of a {@link MatchList}, or all of them.
 *
 * @param matches in the order in which to replay them
 * @param lanes those that the analysis answers for
 * @param mismatches a sentence for each input that is from another match than the rest
 * @param notices a sentence for each lane that could not be placed
 * @param folders by path, for the files whose names collide
 */
public record Scope(
    List<PlannedMatch> matches,
    List<Lane> lanes,
    List<String> mismatches,
    List<String> notices,
    Map<String, StreamFolders.Naming> folders) {

  /** New for each pass. */
  public StreamNames names() {
    return new StreamNames(folders);
  }

  /** For a user who knows that the input holds several matches. */
  Scope withoutMismatches() {
    return new Scope(matches, lanes, List.of(), notices, folders);
  }

  Scope noting(String notice) {
    List<String> all = new ArrayList<>(notices);
    all.add(0, notice);
    return new Scope(matches, lanes, mismatches, all, folders);
  }
}
