package gastrace.parsers.align;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Event;
import gastrace.parsers.load.Feed;
import gastrace.parsers.load.Lane;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which lanes make up each match.
 *
 * @param mismatches a sentence for each input that is from another match than the rest
 * @param notices a sentence for each client that could not be placed on a server
 */
public record Plan(List<List<Member>> matches, List<String> mismatches, List<String> notices) {
  static final int FIRST_ANCHORS = 200;

  /** For a client whose first keys are not on the server, whose log may start later. */
  private static final int ALL_ANCHORS = 20_000;

  /** A lane of a match. The server, or the only lane, is first and has no fit. */
  public record Member(Lane lane, LaneSummary summary, Pairing.@Nullable Fit fit) {
    // Written out, because linking the generated ones slows every start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Member that
          && lane.equals(that.lane)
          && summary.equals(that.summary)
          && Objects.equals(fit, that.fit);
    }

    @Override
    public int hashCode() {
      return lane.hashCode();
    }
  }

  private record Placement(Member server, Pairing.Fit fit) {}

  /** Reads as much of each lane as it takes to pair them. */
  public static Plan of(List<Lane> lanes) {
    Plan plan = new Plan(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Map<Member, List<Member>> servers = new LinkedHashMap<>();
    List<Member> clients = new ArrayList<>();
    for (Lane lane : lanes) {
      Member member = new Member(lane, summarise(lane, FIRST_ANCHORS), null);
      if (member.summary().hasServer()) {
        servers.put(member, new ArrayList<>(List.of(member)));
      } else {
        clients.add(member);
      }
    }
    plan.matches.addAll(servers.values());
    Set<Lane> expected = new HashSet<>();
    Map<Lane, Placement> placed = place(clients, servers.keySet(), expected);
    List<Member> retried = new ArrayList<>();
    for (Member client : clients) {
      if (!placed.containsKey(client.lane())
          && client.summary().isComplete()
          && !servers.isEmpty()) {
        retried.add(new Member(client.lane(), summarise(client.lane(), ALL_ANCHORS), null));
      }
    }
    placed.putAll(place(retried, servers.keySet(), expected));
    for (Member client : clients) {
      Placement placement = placed.get(client.lane());
      if (placement != null) {
        requireNonNull(servers.get(placement.server()))
            .add(new Member(client.lane(), client.summary(), placement.fit()));
      } else {
        plan.standAlone(client, servers.keySet(), expected.contains(client.lane()));
      }
    }
    plan.nameRivals(servers.values());
    plan.matches.sort(Comparator.comparingInt(Plan::sessionOf));
    return plan;
  }

  private static LaneSummary summarise(Lane lane, int limit) {
    LaneSummary summary = new LaneSummary(limit);
    try (Feed feed = lane.open(false)) {
      for (List<Event> batch = feed.next();
          !batch.isEmpty();
          batch = summary.isComplete() ? List.of() : feed.next()) {
        batch.forEach(summary::accept);
      }
    }
    return summary;
  }

  /**
   * Adds to {@code expected} each client that would have met one of the servers had it played
   * there.
   */
  private static Map<Lane, Placement> place(
      List<Member> clients, Set<Member> servers, Set<Lane> expected) {
    Map<Lane, Placement> placed = new HashMap<>();
    for (Member server : clients.isEmpty() ? Set.<Member>of() : servers) {
      List<Pairing> pairings =
          clients.stream().map(client -> new Pairing(client.summary())).toList();
      vote(server.lane(), pairings);
      Set<String> taken = new HashSet<>();
      for (int i = 0; i < clients.size(); i++) {
        Member client = clients.get(i);
        Pairing.Fit fit = pairings.get(i).fit(taken);
        if (fit != null && fit.holder() != null) {
          taken.add(fit.holder());
        }
        Placement best = placed.get(client.lane());
        if (fit == null ? pairings.get(i).expectsFit() : fit.contradicted()) {
          expected.add(client.lane());
        } else if (fit != null
            && (best == null
                || fit.score() > best.fit().score()
                || (fit.score() == best.fit().score() && session(server) == session(client)))) {
          placed.put(client.lane(), new Placement(server, fit));
        }
      }
    }
    return placed;
  }

  private static void vote(Lane server, List<Pairing> pairings) {
    List<Pairing> undecided = new ArrayList<>(pairings);
    try (Feed feed = server.open(false)) {
      long batches = 0;
      long nextCount = 1;
      for (List<Event> batch = feed.next();
          !batch.isEmpty() && !undecided.isEmpty();
          batch = feed.next()) {
        for (Pairing pairing : undecided) {
          batch.forEach(pairing::accept);
        }
        // Counting is dear, so it is done ever more rarely.
        if (++batches == nextCount) {
          nextCount += 1 + nextCount / 2;
          undecided.removeIf(Pairing::isDecided);
        }
      }
    }
  }

  private void standAlone(Member client, Set<Member> servers, boolean expected) {
    matches.add(List.of(client));
    if (expected) {
      mismatches.add(apart(label(client), String.join(", ", labels(servers))));
    } else if (!servers.isEmpty() && !client.summary().anchors().isEmpty()) {
      notices.add(
          label(client)
              + " has no prediction key in common with "
              + String.join(", ", labels(servers))
              + ", so it was analysed alone");
    }
  }

  /**
   * A process of its own knows of no play sessions, so it takes that of the editor it played with.
   */
  public static int sessionOf(List<Member> match) {
    return match.stream().mapToInt(Plan::session).max().orElse(1);
  }

  private void nameRivals(Collection<List<Member>> served) {
    Map<Integer, Set<Member>> bySession = new TreeMap<>();
    for (List<Member> match : served) {
      if (match.get(0).summary().hasAbilityEvents()) {
        bySession
            .computeIfAbsent(sessionOf(match), unused -> new LinkedHashSet<>())
            .add(match.get(0));
      }
    }
    bySession.values().stream()
        .filter(rivals -> rivals.size() > 1)
        .findFirst()
        .ifPresent(rivals -> mismatches.add(rivals(labels(rivals))));
  }

  static String apart(String client, String servers) {
    return client
        + " and "
        + servers
        + " are from different matches: the server does not show the activations that the client heard it accept. They were analysed apart";
  }

  static String rivals(List<String> servers) {
    return String.join(", ", servers)
        + ": "
        + servers.size()
        + " servers, so these are from different matches. They were analysed apart; check one match at a time";
  }

  private static int session(Member member) {
    return member.summary().traits().session();
  }

  private static List<String> labels(Set<Member> members) {
    return members.stream().map(Plan::label).toList();
  }

  /** A file that holds several processes needs a line as well to name one. */
  private static String label(Member member) {
    Lane lane = member.lane();
    return lane.sharesFile() ? lane.path() + ":" + member.summary().firstLine() : lane.path();
  }
}
