package gastrace.parsers.ledger;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** The listeners of a match, each of which is given the steps that interest it. */
final class Audience {
  private static final int KEYED = 1;
  private static final int LOGGED = 2;

  private final List<MatchListener> listeners = new ArrayList<>();
  private final List<Interest> interests = new ArrayList<>();

  /** For each type of fact, its listeners by the two flags above. */
  private final IdentityHashMap<Class<?>, MatchListener[][]> byFact = new IdentityHashMap<>(64);

  void add(MatchListener listener, Interest interest) {
    listeners.add(listener);
    interests.add(interest);
    byFact.clear();
  }

  void onStep(Step step) {
    MatchListener[][] choices = byFact.get(step.fact().getClass());
    if (choices == null) {
      choices = choose(step.fact().getClass());
    }
    for (MatchListener listener :
        choices[(step.key() == null ? 0 : KEYED) | (step.side().fromLog() ? LOGGED : 0)]) {
      listener.onStep(step);
    }
  }

  private MatchListener[][] choose(Class<?> fact) {
    MatchListener[][] choices = new MatchListener[(KEYED | LOGGED) + 1][];
    for (int flags = 0; flags < choices.length; flags++) {
      List<MatchListener> chosen = new ArrayList<>();
      for (int i = 0; i < listeners.size(); i++) {
        if (interests.get(i).covers(fact, (flags & KEYED) != 0, (flags & LOGGED) != 0)) {
          chosen.add(listeners.get(i));
        }
      }
      choices[flags] = chosen.toArray(new MatchListener[0]);
    }
    byFact.put(fact, choices);
    return choices;
  }

  void onKeySettled(KeyLedger key) {
    for (int i = 0; i < listeners.size(); i++) {
      listeners.get(i).onKeySettled(key);
    }
  }

  void onEnd() {
    listeners.forEach(MatchListener::onEnd);
  }
}
