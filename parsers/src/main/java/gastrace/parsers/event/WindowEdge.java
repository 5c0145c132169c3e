package gastrace.parsers.event;

/**
 * What an event shows of its stream's prediction window. No stream reports a window as such, and
 * the end of a frame closes it.
 */
public enum WindowEdge {
  /** The window of the event's key is open from here on. */
  OPENS,
  CLOSES,
  NONE;

  public static WindowEdge of(Event event) {
    Fact fact = event.fact();
    if (event.stream().isClient()) {
      // A client reads the network outside any window.
      return event.hasClientKey() && needsWindow(fact)
          ? OPENS
          : Fact.cameFromServer(fact) || fact instanceof Fact.KeyRejected ? CLOSES : NONE;
    } else if (!event.hasClientKey()) {
      return NONE;
    } else if (fact instanceof Fact.KeyAcked || fact instanceof Fact.AbilityRejected) {
      return CLOSES;
    }
    return fact instanceof Fact.AbilityAccepted
            || fact instanceof Fact.AbilityActivated
            || fact instanceof Fact.TargetData
        ? OPENS
        : NONE;
  }

  private static boolean needsWindow(Fact fact) {
    return fact instanceof Fact.KeyOpened
        || fact instanceof Fact.KeySent
        || fact instanceof Fact.AbilityActivated
        || fact instanceof Fact.TargetData
        || (fact instanceof Fact.EffectApplied applied && applied.origin() == Origin.PREDICTED);
  }
}
