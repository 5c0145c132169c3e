package gastrace.parsers.align;

import gastrace.parsers.load.Feed;
import gastrace.parsers.load.Lane;
import gastrace.parsers.load.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * The matches of an input, numbered by their start. Make it and use it within one {@code
 * Trace.read}, because a file that turns out to hold several processes changes the numbers.
 */
public final class MatchList {
  private final List<Lane> lanes;
  private final Plan plan;
  private final StreamFolders folders;
  private final List<PlannedMatch> matches = new ArrayList<>();

  /** Reads as much of each lane as it takes to pair them. */
  public MatchList(List<Lane> lanes) {
    this.lanes = lanes;
    this.plan = Plan.of(lanes);
    this.folders = new StreamFolders(lanes);
    for (List<Plan.Member> members : byStart(plan.matches())) {
      matches.add(new PlannedMatch(matches.size() + 1, members));
    }
  }

  /**
   * Reads the whole trace, so that no later pass can change its matches, and gives a scope for each
   * in order. A trace that shows no match is one scope.
   */
  public static List<Scope> eachAlone(Trace trace) {
    return trace.read(
        lanes -> {
          MatchList list = new MatchList(lanes);
          list.readAllBut(List.of());
          return list.matches.isEmpty()
              ? List.of(list.together())
              : list.matches.stream().map(list::alone).toList();
        });
  }

  /** A match without a wall clock keeps its place in the input. */
  private static List<List<Plan.Member>> byStart(List<List<Plan.Member>> planned) {
    List<List<Plan.Member>> ordered = new ArrayList<>(planned);
    ordered.removeIf(members -> members.get(0).summary().isEmpty());
    ordered.sort(
        Comparator.comparingInt((List<Plan.Member> members) -> members.get(0).lane().input())
            .thenComparingLong(members -> members.get(0).summary().firstLine()));
    Iterator<List<Plan.Member>> dated =
        ordered.stream()
            .filter(members -> !Double.isNaN(start(members)))
            .sorted(Comparator.comparingDouble(MatchList::start))
            .toList()
            .iterator();
    ordered.replaceAll(members -> Double.isNaN(start(members)) ? members : dated.next());
    return ordered;
  }

  private static double start(List<Plan.Member> members) {
    for (Plan.Member member : members) {
      double start = member.summary().header().start() + member.summary().firstTime();
      if (!Double.isNaN(start)) {
        return start;
      }
    }
    return Double.NaN;
  }

  /** In the order of their numbers. Empty if the input shows no side. */
  public List<PlannedMatch> matches() {
    return matches;
  }

  /** The newest in which a client predicted, else the newest. There must be one. */
  PlannedMatch latest() {
    for (int i = matches.size() - 1; i >= 0 && matches.size() > 1; i--) {
      if (matches.get(i).showsPrediction()) {
        return matches.get(i);
      }
    }
    return matches.get(matches.size() - 1);
  }

  /**
   * Makes the numbers final for a caller that will not read every lane: a later play session or
   * process may begin anywhere in a file.
   */
  void readAllBut(List<Lane> readLater) {
    for (Lane lane : lanes) {
      if (!lane.sharesFile() && !lane.wasRead() && !readLater.contains(lane)) {
        try (Feed feed = lane.open(false)) {
          while (!feed.next().isEmpty()) {
            // The feed starts the pass again if it meets another process.
          }
        }
      }
    }
  }

  /** Every match in one analysis, which holds it against the input that they are several. */
  public Scope together() {
    List<PlannedMatch> inPlanOrder = new ArrayList<>(matches);
    inPlanOrder.sort(Comparator.comparingInt(match -> plan.matches().indexOf(match.members())));
    return new Scope(inPlanOrder, lanes, plan.mismatches(), plan.notices(), folders.ofAll());
  }

  /** One match as if it were the whole input, with the files that belong to no match. */
  public Scope alone(PlannedMatch match) {
    Set<String> placed = new HashSet<>();
    matches.forEach(each -> each.lanes().forEach(lane -> placed.add(lane.path())));
    List<Lane> own = match.lanes();
    List<Lane> read = new ArrayList<>(own);
    for (List<Plan.Member> members : plan.matches()) {
      if (!placed.contains(members.get(0).lane().path())) {
        read.add(members.get(0).lane());
      }
    }
    List<String> notices =
        plan.notices().stream()
            .filter(notice -> own.stream().anyMatch(lane -> notice.contains(lane.path())))
            .toList();
    return new Scope(List.of(match), read, List.of(), notices, folders.of(own));
  }
}
