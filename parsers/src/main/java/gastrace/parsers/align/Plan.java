package gastrace.parsers.align;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Event;
import gastrace.parsers.load.Feed;
import gastrace.parsers.load.Lane;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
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
 * @param notices a sentence for each client that could not be placed on a server, and each copy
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

  /** Reads as much of each lane as it takes to pair them. */
  public static Plan of(List<Lane> lanes) {
    Plan plan = new Plan(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    List<Member> members = new ArrayList<>();
    lanes.forEach(lane -> members.add(new Member(lane, summarise(lane, FIRST_ANCHORS), null)));
    Map<Member, Member> originals = Copies.among(members);
    Map<Member, List<Member>> servers = new LinkedHashMap<>();
    List<Member> clients = new ArrayList<>();
    List<Member> copies = new ArrayList<>();
    for (Member member : members) {
      if (originals.containsKey(member)) {
        copies.add(member);
      } else if (member.summary().hasServer()) {
        servers.put(member, new ArrayList<>(List.of(member)));
      } else {
        clients.add(member);
      }
    }
    plan.matches.addAll(servers.values());
    Seating seating = new Seating(servers.keySet());
    seating.place(clients);
    List<Member> retried = new ArrayList<>();
    for (Member client : clients) {
      if (seating.seatOf(client) == null && client.summary().isComplete() && !servers.isEmpty()) {
        retried.add(new Member(client.lane(), summarise(client.lane(), ALL_ANCHORS), null));
      }
    }
    seating.place(retried);
    // Scripted clients can write the same log, and then the server shows each of them.
    seating.place(copies.stream().filter(copy -> !copy.summary().hasServer()).toList());
    for (Member member : members) {
      Seating.Seat seat = seating.seatOf(member);
      Member original = originals.get(member);
      if (seat != null && (original == null || !seat.fit().activations().isEmpty())) {
        requireNonNull(servers.get(seat.server()))
            .add(new Member(member.lane(), member.summary(), seat.fit()));
      } else if (original != null) {
        plan.notices.add(
            label(member) + " is a copy of " + label(original) + ", so it was left out");
      } else if (!member.summary().hasServer()) {
        plan.standAlone(member, servers.keySet(), seating);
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

  private void standAlone(Member client, Set<Member> servers, Seating seating) {
    matches.add(List.of(client));
    if (!client.summary().hasAbilityEvents() && client.summary().anchors().isEmpty()) {
      return;
    } else if (seating.wasOutbid(client)) {
      mismatches.add(
          label(client)
              + " and "
              + String.join(", ", labels(servers))
              + " are from different matches: the activations that fit it are another client's, as when a script is played twice. They were analysed apart");
    } else if (seating.wasExpected(client)) {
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
        + " servers, so these are from different matches. They were analysed apart; pick one with --match";
  }

  static int session(Member member) {
    return member.summary().header().session();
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
