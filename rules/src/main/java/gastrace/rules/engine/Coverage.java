package gastrace.rules.engine;

import gastrace.parsers.event.Labelled;
import org.jspecify.annotations.Nullable;

/**
 * How much of its bug a rule could see in the input, and why not more.
 *
 * @param switchedOff whether a log would have shown more with the verbose switches on
 */
public record Coverage(State state, String reason, boolean switchedOff) {
  /** From the least to the most. */
  public enum State implements Labelled {
    NONE,
    PARTIAL,
    FULL
  }

  public static final Coverage FULL =
      new Coverage(State.FULL, "the input holds what the rule needs", false);

  public static Coverage none(String reason) {
    return new Coverage(State.NONE, reason, false);
  }

  public static Coverage partial(String reason) {
    return new Coverage(State.PARTIAL, reason, false);
  }

  public boolean isFull() {
    return state == State.FULL;
  }

  /** For two things that a rule needs together: the weaker, or this one if they are equal. */
  public Coverage and(Coverage other) {
    return other.state.compareTo(state) < 0 ? other : this;
  }

  /** For something without which a rule still sees part of its bug. */
  public Coverage orPartial() {
    return isFull() ? this : as(State.PARTIAL);
  }

  /** For something without which a rule sees nothing. */
  public Coverage orNone() {
    return isFull() ? this : as(State.NONE);
  }

  /** For two parts of the input: seeing one and not the other is partial. */
  Coverage beside(Coverage other) {
    return state == other.state ? this : and(other).as(State.PARTIAL);
  }

  private Coverage as(State other) {
    return new Coverage(other, reason, switchedOff);
  }

  // Written out, because linking the generated ones slows every start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Coverage that && state == that.state && reason.equals(that.reason);
  }

  @Override
  public int hashCode() {
    return 31 * state.hashCode() + reason.hashCode();
  }
}
