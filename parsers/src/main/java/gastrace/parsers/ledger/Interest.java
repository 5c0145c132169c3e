package gastrace.parsers.ledger;

import gastrace.parsers.event.Fact;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Which steps a listener is given. Most steps matter to only a few of the rules. */
public final class Interest {
  public static final Interest ALL = of(Fact.class);

  private final List<Class<?>> facts;
  private final boolean keyed;
  private final boolean logs;

  private Interest(List<Class<?>> facts, boolean keyed, boolean logs) {
    this.facts = facts;
    this.keyed = keyed;
    this.logs = logs;
  }

  /** The steps whose {@link Fact} has one of these types. */
  public static Interest of(Class<?>... facts) {
    return new Interest(List.of(facts), false, true);
  }

  /** Also the arrivals and departures of actors, and the gaps that may end them all. */
  public Interest andActors() {
    List<Class<?>> more = new ArrayList<>(facts);
    Collections.addAll(more, Fact.ActorDeclared.class, Fact.ActorGone.class, Fact.Dropped.class);
    return new Interest(more, keyed, logs);
  }

  /** Also every step that belongs to a key. */
  public Interest andKeyed() {
    return new Interest(facts, true, logs);
  }

  /** Nothing from an engine log. */
  public Interest inCaptures() {
    return new Interest(facts, keyed, false);
  }

  List<Class<? extends Fact>> kinds() {
    List<Class<? extends Fact>> kinds = new ArrayList<>();
    for (Class<?> fact : keyed ? List.<Class<?>>of(Fact.class) : facts) {
      kinds.add(fact.asSubclass(Fact.class));
    }
    return kinds;
  }

  boolean covers(Class<?> fact, boolean hasKey, boolean fromLog) {
    boolean covered = keyed && hasKey;
    for (Class<?> wanted : facts) {
      covered |= wanted.isAssignableFrom(fact);
    }
    return covered && (logs || !fromLog);
  }
}
