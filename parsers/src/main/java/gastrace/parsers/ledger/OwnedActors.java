package gastrace.parsers.ledger;

import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.World;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The actors that one client controls: those declared to be its own, and those it predicts on. */
final class OwnedActors {
  private static final int MAX_PREDICTING = 256;

  private final World world;
  private final Set<String> predicting = new LinkedHashSet<>();
  private final Set<String> declared = new HashSet<>();
  private final Set<String> lost = new HashSet<>();

  OwnedActors(World world) {
    this.world = world;
  }

  /** Takes an event that the world already includes. {@code player} is the client's own id. */
  void apply(Event event, String player) {
    Fact fact = event.fact();
    String actor = event.actor();
    if (fact instanceof Fact.ActorDeclared fields) {
      boolean wasOwn = declared.contains(actor);
      noteOwner(fields.was(), player);
      noteOwner(actor, player);
      if (declared.contains(actor)) {
        lost.remove(actor);
      } else if (wasOwn) {
        predicting.remove(actor);
        lost.add(actor);
      }
    } else if (fact instanceof Fact.ActorGone) {
      noteOwner(actor, player);
      lost.remove(actor);
    } else if (fact instanceof Fact.Header) {
      world.actors().forEach(each -> noteOwner(each.id(), player));
    } else if (fact instanceof Fact.AbilityActivated
        && actor != null
        && event.hasClientKey()
        && event.stream().isClient()) {
      if (predicting.add(actor)) {
        reconsider(actor);
      }
      if (predicting.size() > MAX_PREDICTING) {
        reconsider(predicting.iterator().next());
        Eldest.trim(predicting, MAX_PREDICTING);
      }
    }
  }

  private void reconsider(@Nullable String actor) {
    ActorState state = world.find(actor);
    if (state != null) {
      state.isOwn = null;
    }
  }

  private void noteOwner(@Nullable String actor, String player) {
    reconsider(actor);
    ActorState state = actor == null ? null : world.actor(actor);
    if (actor != null && state != null && player.equals(state.owner())) {
      declared.add(actor);
    } else {
      declared.remove(actor);
    }
  }

  boolean contains(@Nullable String actor) {
    return declared.contains(actor) || predicting.contains(actor);
  }

  boolean contains(ActorState actor) {
    if (actor.isOwn == null) {
      actor.isOwn = contains(actor.id());
    }
    return actor.isOwn;
  }

  boolean wasLost(@Nullable String actor) {
    return lost.contains(actor);
  }
}
