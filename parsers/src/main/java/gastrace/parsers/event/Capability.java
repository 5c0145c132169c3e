package gastrace.parsers.event;

import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;

/**
 * Something that a stream can show, by its format and its engine's version. This is the one place
 * that knows what each format lacks: the rest of the code asks for the capability that it needs.
 */
public enum Capability {
  /** An effect or a value names the actor that it is on. */
  TARGETS(ShownBy.CAPTURES, "engine logs do not name the actor that an effect is on"),
  /** An actor has the same id in every stream. */
  SHARED_ACTOR_IDS(ShownBy.CAPTURES, "engine logs name an actor differently in each process"),
  /** An actor's arrival and departure are events. */
  ACTOR_LIFETIMES(ShownBy.CAPTURES, "engine logs have no line for a destroyed actor"),
  /** The server's multicasts, and the cues that each effect carries. */
  SENT_CUES(ShownBy.CAPTURES, "a server's log does not show the cues that it sends"),
  /** An effect's modifiers, period and executions. */
  MAGNITUDES(ShownBy.CAPTURES, "engine logs do not show an effect's modifiers"),
  /** An effect's duration, first stack count and cues, and a cue's parameters. */
  EFFECT_DETAILS(
      ShownBy.CAPTURES,
      "engine logs do not show an effect's duration, stacks or cues, or a cue's parameters"),
  /** Every commit, and all target data with its targets. */
  COMMITS_AND_TARGETS(ShownBy.CAPTURES, "engine logs do not show commits or targets"),
  /** A value comes with its base. */
  BASE_VALUES(ShownBy.CAPTURES, "engine logs do not show base values"),
  /** Tag counts, gameplay events and montages. */
  TAGS_AND_EVENTS(ShownBy.CAPTURES, "engine logs do not show tags, events or montages"),
  /** Every key's opening and sending, its catch-up by a sweep, and the ring that acks it. */
  EVERY_KEY(
      ShownBy.CAPTURES,
      "engine logs show a nested prediction key only if something is predicted with it"),
  /** Events may be there although the header does not list their kind. */
  UNLISTED_EVENTS(ShownBy.CAPTURES, "an engine log holds only the categories that are on"),
  /** Predicted, replicated and refused effects are events, with their keys. */
  EFFECT_KEYS(
      ShownBy.CAPTURES_AND_NEW_LOGS,
      "a log before 5.4 does not print the key of a predicted effect"),
  /** The format has an event for an effect that a client tries without a key. */
  KEYLESS_ATTEMPTS(
      ShownBy.CAPTURES, "engine logs do not show an effect that a client tries without a key"),
  /** The writer sees the effects that a client skips. Few hooks do, so it has to show one. */
  SKIPPED_EFFECTS(
      ShownBy.EVIDENCE,
      "the capture does not seem to record effects that a client applies with no prediction key"),
  ABILITY_ENDS(
      ShownBy.CAPTURES_AND_NEW_LOGS, "a log before 5.4 has no line for the end of an ability"),
  ACCEPTANCES(
      ShownBy.CAPTURES_AND_NEW_LOGS, "a log before 5.4 has no line for an accepted activation"),
  /** Rejections and the engine's warnings are there whatever else is recorded. */
  WARNINGS(
      ShownBy.LOGS, "the engine's warnings are in its log, and this capture does not record them");

  private enum ShownBy {
    CAPTURES,
    /** The engine's logging was rewritten in 5.4. */
    CAPTURES_AND_NEW_LOGS,
    LOGS,
    /** No header promises it. A stream earns it with an event. */
    EVIDENCE
  }

  private final ShownBy shownBy;
  private final String whyNot;

  Capability(ShownBy shownBy, String whyNot) {
    this.shownBy = shownBy;
    this.whyNot = whyNot;
  }

  public static Set<Capability> of(StreamHeader header) {
    boolean log = header.fromLog();
    EngineVersion engine = Objects.requireNonNullElse(header.engine(), EngineVersion.NEWEST);
    Set<Capability> shown = EnumSet.noneOf(Capability.class);
    for (Capability capability : values()) {
      if (switch (capability.shownBy) {
        case CAPTURES -> !log;
        case CAPTURES_AND_NEW_LOGS -> !log || engine.atLeast(5, 4);
        case LOGS -> log;
        case EVIDENCE -> false;
      }) {
        shown.add(capability);
      }
    }
    return shown;
  }

  /** A set as {@link #bit}s, which are quicker to ask. */
  public static int bitsOf(Set<Capability> capabilities) {
    int bits = 0;
    for (Capability capability : capabilities) {
      bits |= capability.bit();
    }
    return bits;
  }

  @SuppressWarnings("EnumOrdinal") // The bits never leave the process.
  public int bit() {
    return 1 << ordinal();
  }

  /** Tells the user why a stream lacks it. */
  public String whyNot() {
    return shownBy == ShownBy.CAPTURES ? whyNot + "; use a capture" : whyNot;
  }
}
