package gastrace.rules.engine;

import gastrace.parsers.align.Merged;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.NearbyLines;
import gastrace.parsers.ledger.StreamState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Puts into words what else the logs say near a finding. It is no part of the proof. */
final class FindingContext {
  private static final int MAX_LINES = 8;

  private final Match match;
  private final NearbyLines nearby;
  private final double time;
  private final List<Evidence> lines = new ArrayList<>(0);

  private FindingContext(Match match, double time) {
    this.match = match;
    this.nearby = match.nearby();
    this.time = time;
  }

  /**
   * From the affected stream and the server, in match order.
   *
   * @param actors the names that the proof has for the player's actors
   */
  static List<Evidence> of(Match match, StreamState affected, Set<String> actors, double time) {
    if (Double.isNaN(time)) {
      return List.of();
    }
    FindingContext context = new FindingContext(match, time);
    StreamState server = match.server();
    List<StreamState> logs = new ArrayList<>(List.of(affected));
    context.addIncidents(affected, incident -> true);
    if (server != null && server != affected) {
      // A server logs every player's incidents.
      context.addIncidents(
          server, incident -> match.clients().size() == 1 || actors.contains(incident.actor()));
      if (!affected.sharesLogWith(server)) {
        logs.add(server);
      }
    }
    context.addGameLines(logs);
    context.lines.sort(Comparator.comparingDouble(Evidence::time));
    return context.lines;
  }

  /** Corrections come in bursts, and one lost connection prints several lines. */
  private void addIncidents(StreamState stream, Predicate<Fact.Incident> concerns) {
    List<Merged> corrections = new ArrayList<>(0);
    List<Merged> losses = new ArrayList<>(0);
    for (Merged each : nearby.incidents(stream, time)) {
      if (each.event().fact() instanceof Fact.Incident incident && concerns.test(incident)) {
        (incident.kind() == Fact.Incident.Kind.CORRECTION ? corrections : losses).add(each);
      }
    }
    if (!corrections.isEmpty()) {
      add(
          Collections.min(
              corrections, Comparator.comparingDouble(each -> Math.abs(each.time() - time))),
          corrections.size() == 1
              ? ""
              : ", the nearest of "
                  + corrections.size()
                  + " within "
                  + Words.duration(NearbyLines.REACH));
    }
    if (!losses.isEmpty()) {
      add(losses.get(0), "");
    }
  }

  private void add(Merged placed, String more) {
    Event event = placed.event();
    Fact.Incident incident = (Fact.Incident) event.fact();
    String name = event.stream().name();
    String connection =
        event.stream().isClient()
            ? "the connection of " + name + " to the server"
            : "the server's connection to "
                + Objects.requireNonNullElse(incident.actor(), "a client");
    String note =
        switch (incident.kind()) {
          case CORRECTION ->
              "movement correction on %s: %s was %s units off"
                  .formatted(name, incident.actor(), incident.distance());
          case TIMEOUT -> "disconnect: " + connection + " timed out";
          case CLOSE -> "disconnect: " + connection + " was closed";
        };
    lines.add(Evidence.of(event, match, placed.time(), note + more));
  }

  /** Keeps the nearest, and the last of them says how many more there are. */
  private void addGameLines(List<StreamState> logs) {
    List<NearbyLines.Placed> all = new ArrayList<>(0);
    for (StreamState log : logs) {
      all.addAll(nearby.context(log, time));
    }
    List<NearbyLines.Placed> shown = new ArrayList<>(all);
    shown.sort(Comparator.comparingDouble(placed -> Math.abs(placed.time() - time)));
    shown = new ArrayList<>(shown.subList(0, Math.min(MAX_LINES, shown.size())));
    shown.sort(
        Comparator.comparingDouble(NearbyLines.Placed::time)
            .thenComparingLong(placed -> placed.line().line()));
    String more =
        all.size() > MAX_LINES
            ? " (and " + (all.size() - MAX_LINES) + " more, which the around query lists)"
            : "";
    for (int i = 0; i < shown.size(); i++) {
      NearbyLines.Placed placed = shown.get(i);
      lines.add(
          new Evidence(
              placed.stream().name(),
              placed.stream().trace().path(),
              placed.line().line(),
              placed.time(),
              placed.line().stamp(),
              placed.line().text() + (i == shown.size() - 1 ? more : "")));
    }
  }
}
