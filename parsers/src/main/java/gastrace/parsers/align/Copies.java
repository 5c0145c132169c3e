package gastrace.parsers.align;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.load.Feed;
import gastrace.parsers.load.Lane;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the lanes that repeat another, whole or as far as it had been written when copied. */
final class Copies {
  private Copies() {}

  /** Gives each copy's original. Only lanes that begin alike are read. */
  static Map<Plan.Member, Plan.Member> among(List<Plan.Member> members) {
    Map<Plan.Member, Plan.Member> originals = new HashMap<>();
    Map<String, List<Plan.Member>> byOpening = new HashMap<>();
    for (Plan.Member member : members) {
      String opening = member.summary().opening();
      if (opening != null) {
        compare(member, byOpening.computeIfAbsent(opening, unused -> new ArrayList<>()), originals);
      }
    }
    return originals;
  }

  private static void compare(
      Plan.Member member, List<Plan.Member> distinct, Map<Plan.Member, Plan.Member> originals) {
    for (int i = 0; i < distinct.size(); i++) {
      Plan.Member other = distinct.get(i);
      // A file manager names a copy by adding to the name, and of two equals the first is kept.
      boolean keepsOther = other.lane().path().length() <= member.lane().path().length();
      Lane copy =
          keepsOther ? shorter(other.lane(), member.lane()) : shorter(member.lane(), other.lane());
      if (copy != null) {
        Plan.Member original = copy == member.lane() ? other : member;
        originals.put(copy == member.lane() ? member : other, original);
        distinct.set(i, original);
        return;
      }
    }
    distinct.add(member);
  }

  /** The lane that the other holds all of, which is the second if they are equal; else null. */
  private static @Nullable Lane shorter(Lane first, Lane second) {
    try (Events one = new Events(first);
        Events other = new Events(second)) {
      Event ours = one.next();
      Event theirs = other.next();
      if (ours == null || theirs == null || !areAlike(ours, theirs)) {
        return null;
      }
      while (ours != null && theirs != null && areAlike(ours, theirs)) {
        ours = one.next();
        theirs = other.next();
      }
      // A copy may stop within a frame, which then reads differently.
      boolean secondEnds = other.endsWithFrameOf(theirs);
      boolean firstEnds = one.endsWithFrameOf(ours);
      if (secondEnds && (theirs == null || !firstEnds)) {
        return second;
      }
      return firstEnds && (ours == null || !secondEnds) ? first : null;
    }
  }

  private static boolean areAlike(Event one, Event other) {
    return Double.compare(one.t(), other.t()) == 0
        && one.key() == other.key()
        && one.stream().side() == other.stream().side()
        && Objects.equals(one.actor(), other.actor())
        && one.fact().equals(other.fact());
  }

  /** A lane's events of play. */
  private static final class Events implements AutoCloseable {
    private final Feed feed;
    private Iterator<Event> batch = Collections.emptyIterator();

    Events(Lane lane) {
      feed = lane.open(false);
    }

    @Nullable Event next() {
      while (true) {
        batch = batch.hasNext() ? batch : feed.next().iterator();
        if (!batch.hasNext()) {
          return null;
        }
        Event event = batch.next();
        Fact fact = event.fact();
        if (!(fact instanceof Fact.Tick
            || fact instanceof Fact.Header
            || fact instanceof Fact.End)) {
          return event;
        }
      }
    }

    boolean endsWithFrameOf(@Nullable Event current) {
      Event event = current;
      while (current != null && event != null && event.frame() == current.frame()) {
        event = next();
      }
      return event == null;
    }

    @Override
    public void close() {
      feed.close();
    }
  }
}
