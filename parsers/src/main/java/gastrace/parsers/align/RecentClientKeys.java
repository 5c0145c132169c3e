package gastrace.parsers.align;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.KeyMap;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The keys that one client has lately shown to be its own, read a little ahead of the merge. */
final class RecentClientKeys {
  private static final int KEPT = 2048;

  static final class Claim {
    final int key;

    /** When the client first showed the key, on its own clock. */
    final double at;

    final long line;
    @Nullable String ability;
    @Nullable String actor;
    int spec = Event.UNKNOWN;

    /** Whether {@link #at} is when the key was made. */
    boolean sent;

    /** When the verdict came or, until then, the ack. */
    double answeredAt = Double.NaN;

    boolean heard;
    boolean rejected;

    /** Whether the server's verdict has been given to it. */
    boolean judged;

    Claim(int key, double at, long line) {
      this.key = key;
      this.at = at;
      this.line = line;
    }
  }

  private final KeyMap<Claim> byKey = new KeyMap<>();
  private final Deque<Claim> inOrder = new ArrayDeque<>();

  /** Gives the key that the event answers, if it is the key's first answer or its verdict. */
  @Nullable Claim note(Event event, double at) {
    Fact fact = event.fact();
    boolean verdict = Fact.isVerdict(fact);
    boolean made =
        fact instanceof Fact.KeyOpened
            || fact instanceof Fact.AbilityActivated
            || fact instanceof Fact.KeySent;
    if (event.refusesUnpredicted()) {
      Claim request = new Claim(0, at, event.line());
      request.ability = ((Fact.OfAbility) fact).ability();
      request.answeredAt = at;
      request.heard = true;
      request.rejected = true;
      keep(request);
    }
    if (!event.hasClientKey()
        || !(verdict
            || made
            || fact instanceof Fact.KeyCaughtUp
            || fact instanceof Fact.KeyRejected)) {
      return null;
    }
    Claim claim = byKey.get(event.key());
    if (claim == null || (fact instanceof Fact.KeyOpened && claim.at < at)) {
      claim = new Claim(event.key(), at, event.line());
      claim.sent = made;
      byKey.put(claim.key, claim);
      keep(claim);
    }
    claim.actor = event.actor() != null ? event.actor() : claim.actor;
    claim.spec = event.spec() != Event.UNKNOWN ? event.spec() : claim.spec;
    claim.ability =
        fact instanceof Fact.OfAbility named && named.ability() != null
            ? named.ability()
            : claim.ability;
    claim.rejected |= fact instanceof Fact.AbilityRejected;
    if (!made && !claim.heard && (verdict || Double.isNaN(claim.answeredAt))) {
      claim.answeredAt = at;
      claim.heard = verdict;
      return claim;
    }
    return null;
  }

  private void keep(Claim claim) {
    inOrder.addLast(claim);
    if (inOrder.size() > KEPT) {
      Claim oldest = inOrder.removeFirst();
      byKey.remove(oldest.key, oldest);
    }
  }

  @Nullable Claim of(int key) {
    return byKey.get(key);
  }

  /** Oldest first, with the refused requests that had no key as claims to key 0. */
  Collection<Claim> all() {
    return inOrder;
  }
}
