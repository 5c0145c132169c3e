package gastrace.parsers.align;

import gastrace.parsers.event.Event;
import gastrace.parsers.load.Feed;
import gastrace.parsers.load.Lane;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Places clients on servers, the best fit first. An activation on a server is one client's. */
final class Seating {
  record Seat(Plan.Member server, Pairing.Fit fit) {}

  /** A server, and the names and activations on it that clients have been given. */
  private record Table(Plan.Member server, Set<String> holders, Set<String> activations) {}

  private record Bid(Plan.Member client, Table table, Pairing pairing, int score, int order) {
    boolean crossesSessions() {
      return Plan.session(client) != Plan.session(table.server());
    }
  }

  private static final class BestFirst implements Comparator<Bid> {
    @Override
    public int compare(Bid one, Bid other) {
      int byScore = Integer.compare(other.score(), one.score());
      int bySession = Boolean.compare(one.crossesSessions(), other.crossesSessions());
      return byScore != 0 ? byScore : bySession != 0 ? bySession : one.order() - other.order();
    }
  }

  private final List<Table> tables = new ArrayList<>();
  private final Map<Lane, Seat> seats = new HashMap<>();
  private final Set<Lane> expected = new HashSet<>();
  private final Set<Lane> outbid = new HashSet<>();

  Seating(Collection<Plan.Member> servers) {
    servers.forEach(server -> tables.add(new Table(server, new HashSet<>(), new HashSet<>())));
  }

  /** Places these clients on what the earlier ones have left. */
  void place(List<Plan.Member> clients) {
    PriorityQueue<Bid> bids = new PriorityQueue<>(new BestFirst());
    for (Table table : clients.isEmpty() ? List.<Table>of() : tables) {
      List<Pairing> pairings = new ArrayList<>();
      clients.forEach(client -> pairings.add(new Pairing(client.summary())));
      vote(table.server().lane(), pairings);
      for (int i = 0; i < clients.size(); i++) {
        Pairing.Fit fit = pairings.get(i).fit();
        if (fit == null ? pairings.get(i).expectsFit() : fit.contradicted()) {
          expected.add(clients.get(i).lane());
        } else if (fit != null) {
          bids.add(new Bid(clients.get(i), table, pairings.get(i), fit.score(), bids.size()));
        }
      }
    }
    while (!bids.isEmpty()) {
      Bid bid = bids.remove();
      if (!seats.containsKey(bid.client().lane())) {
        settle(bid, bids);
      }
    }
  }

  private void settle(Bid bid, PriorityQueue<Bid> bids) {
    Table table = bid.table();
    Pairing.Fit fit = bid.pairing().fit(table.holders(), table.activations());
    if (fit == null || fit.contradicted() || fit.score() * 2 < bid.score()) {
      outbid.add(bid.client().lane());
    } else if (fit.score() < bid.score()) {
      bids.add(new Bid(bid.client(), table, bid.pairing(), fit.score(), bid.order()));
    } else {
      seats.put(bid.client().lane(), new Seat(table.server(), fit));
      table.activations().addAll(fit.activations());
      if (fit.holder() != null) {
        table.holders().add(fit.holder());
      }
    }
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
          for (Event event : batch) {
            pairing.accept(event);
          }
        }
        // Counting is dear, so it is done ever more rarely.
        if (++batches == nextCount) {
          nextCount += 1 + nextCount / 2;
          undecided.removeIf(Pairing::isDecided);
        }
      }
    }
  }

  @Nullable Seat seatOf(Plan.Member client) {
    return seats.get(client.lane());
  }

  /** Whether a server would have shown the client's activations, had it played there. */
  boolean wasExpected(Plan.Member client) {
    return expected.contains(client.lane());
  }

  /** Whether the activations that fit the client went to another. */
  boolean wasOutbid(Plan.Member client) {
    return outbid.contains(client.lane());
  }
}
