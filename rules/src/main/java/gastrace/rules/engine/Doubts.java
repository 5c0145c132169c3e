package gastrace.rules.engine;

import gastrace.parsers.event.Damage;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.StreamState;
import java.util.ArrayList;
import java.util.List;

/** Decides whether damage to the input puts a finding in doubt. */
final class Doubts {
  private Doubts() {}

  /** Whether events that its rule needs, or that it cites, are damaged around its time. */
  static boolean restsOnDamage(Finding finding, List<Rule> rules, Match match) {
    for (StreamState client : match.clients()) {
      if (client.name().equals(finding.client())) {
        boolean timed = !Double.isNaN(finding.time());
        double from =
            timed ? client.clock().unsettledSince(finding.time()) : Double.NEGATIVE_INFINITY;
        double to = timed ? client.clock().settledAt(finding.time()) : match.now();
        for (Damage damage : damageUnder(finding, rules, new Sides(client, match.server()))) {
          if (damage.overlaps(from, to)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static List<Damage> damageUnder(Finding finding, List<Rule> rules, Sides sides) {
    for (Rule rule : rules) {
      if (rule.info().name().equals(finding.rule())) {
        rule.coverage(sides);
      }
    }
    List<Damage> damage = new ArrayList<>(sides.damageMet());
    StreamState server = sides.server();
    for (Evidence cited : finding.evidence()) {
      if (server != null && cited.stream().equals(server.name())) {
        damage.addAll(server.damage());
      }
    }
    return damage;
  }
}
