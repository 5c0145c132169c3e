package gastrace.parsers.model.audit;

import gastrace.parsers.align.Plan;
import gastrace.parsers.event.Damage;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.StreamState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The audit of a match that can be read again. Its first pass only keeps the books, so that no real
 * bug is put down to a balance that later evens out. A second pass knows the damage from its start.
 */
public final class FileAudit {
  private final Match match;
  private final List<Plan.Member> members;
  private final Map<String, List<Damage>> known;
  private final @Nullable Audit audit;

  public FileAudit(Match match, List<Plan.Member> members) {
    this.match = match;
    this.members = members;
    this.known = members.get(0).lane().damage();
    this.audit = known.isEmpty() ? new Audit(match) : null;
    match.on(
        Fact.Header.class,
        (step, header) ->
            step.stream().setDamage(known.getOrDefault(step.stream().name(), List.of())));
  }

  /** Closes the books of the finished match. True if they show new damage that can mislead. */
  public boolean close() {
    if (audit == null) {
      return false;
    }
    audit.review();
    List<StreamState> streams = new ArrayList<>(match.clients());
    if (match.server() != null) {
      streams.add(match.server());
    }
    boolean misleads = false;
    for (StreamState stream : streams) {
      List<Damage> damage = new ArrayList<>();
      for (Plan.Member member : members) {
        if (member.lane().path().equals(stream.trace().path())) {
          member.lane().tally().faults().forEach(fault -> damage.add(Damage.garbled(fault)));
        }
      }
      damage.addAll(stream.damage());
      stream.setDamage(damage);
      known.put(stream.name(), damage);
      for (Damage each : damage) {
        misleads |= each.canMislead();
      }
    }
    return misleads;
  }
}
